/** The text of SpreadsheetML: cells, comments, and the headers of printed pages. */
import { escapeXml, textOf, type XmlElement } from '../../xml/tree.ts';
import { joinItems, type Piece, type Style, type StyledText } from '../pieces.ts';
import { childNamed, contentOf, elementsIn, type Part, PLAIN, prefixOf } from '../part.ts';

/** Excel writes a control character as `_x000D_`. */
export const unescapeCell = (text: string): string =>
  text.replace(/_x([\da-f]{4})_/gi, (_, digits: string) => String.fromCharCode(parseInt(digits, 16)));

export const escapeCell = (text: string, special = /\r/): string =>
  text.replace(
    new RegExp(`_(?=x[\\dA-Fa-f]{4}_)|${special.source}`, 'g'),
    (character) => `_x${character.charCodeAt(0).toString(16).padStart(4, '0')}_`,
  );

function makeStyle(x: string, run: XmlElement | undefined, part: Part): Style {
  const properties = childNamed(run, 'rPr');
  const key = properties ? part.xmlOf(properties) : '';
  const [before, after] = run ? [`<${x}r>${key}`, `</${x}r>`] : ['', ''];
  const alignment = childNamed(properties, 'vertAlign')?.attributes.val;
  return {
    key,
    position: alignment === 'superscript' ? 'sup' : alignment === 'subscript' ? 'sub' : undefined,
    write: (text) => `${before}<${x}t xml:space="preserve">${escapeXml(escapeCell(text))}</${x}t>${after}`,
  };
}

/** It is one `t`, or runs. The readings of Japanese words are left out, as they fit no translation. */
export function readRichText(element: XmlElement, part: Part): StyledText[] {
  return elementsIn(element).flatMap((child) => {
    const run = child.name === 'r' ? child : undefined;
    const text = run ? childNamed(run, 't') : child;
    if (text?.name !== 't') return [];
    const style = part.style(part.xmlOf({ start: child.start, end: text.start }), () =>
      makeStyle(prefixOf(child), run, part),
    );
    return { text: unescapeCell(textOf(text)), style };
  });
}

/** `&L` starts the left part, `&P` is the page's number, and `&"Arial,Bold"` a font. */
const HEADER_CODE = /(&(?:"[^"]*"|K[\dA-F+-]{6}|\d+|[^]))/;
const HEADER_TEXT: Style = { key: 'text', write: (text) => escapeXml(text.replaceAll('&', '&&')) };

export function readPageHeader(header: XmlElement, part: Part): void {
  const pieces = textOf(header)
    .split(HEADER_CODE)
    .map((text, at): Piece => {
      if (at % 2 === 0 || text === '&&') return { text: text.replace('&&', '&'), style: HEADER_TEXT };
      return joinItems(/^&[PNDTFAZG]$/.test(text) ? 'word' : 'wall', 'field', [{ text, style: PLAIN }]);
    });
  part.addParagraph(part.next(header.name), contentOf(header), pieces);
}
