import { errorAt } from '../../../base/errors.ts';
import { VERSION } from '../../../base/version.ts';
import type { ReadOptions } from '../../../io/text-file.ts';
import { childrenNamed, escapeXml, type XmlElement } from '../../../documents/xml/tree.ts';
import { inlineText } from '../../../documents/xml/inline-text.ts';
import { isDraftVariant, languageOf } from '../../../documents/xml/tmx-variants.ts';
import { standardCode } from '../language-labels.ts';
import type { Side } from '../sides.ts';
import type { Unit, Variant } from './units.ts';
import { readXmlUnits } from './xml-units.ts';

export function readTmx(path: string, options: ReadOptions): AsyncIterable<Unit[]> {
  let usualSource: string | undefined;
  const variant = (tuv: XmlElement): Variant => {
    const language = languageOf(tuv);
    if (!language) throw errorAt(path, tuv.line, 'this <tuv> names no language. Give it an xml:lang');
    return {
      language,
      text: inlineText(childrenNamed(tuv, 'seg')[0]),
      ...(isDraftVariant(tuv) && { fuzzy: true }),
    };
  };
  const read = (element: XmlElement): Unit[] => {
    if (element.name === 'header') {
      usualSource = element.attributes.srclang;
      return [];
    }
    const source = element.attributes.srclang ?? usualSource;
    const sourceLanguage = source?.toLowerCase() === '*all*' ? undefined : source;
    return [{ variants: childrenNamed(element, 'tuv').map(variant), sourceLanguage, line: element.line }];
  };
  return readXmlUnits(path, { name: 'TMX', roots: ['tmx'], units: ['header', 'tu'], read }, options);
}

/** A TMX 1.4 document. */
export function formatTmx(
  pairs: readonly { source: string; target: string }[],
  languages: Record<Side, string>,
): string {
  const [from, to] = [languages.from, languages.to].map((code) => escapeXml(standardCode(code)));
  const variant = (language: string, text: string): string =>
    `      <tuv xml:lang="${language}"><seg>${escapeXml(text)}</seg></tuv>\n`;
  const tool = `creationtool="tsuji" creationtoolversion="${VERSION}" o-tmf="tsuji"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4">\n',
    `  <header ${tool} segtype="sentence" adminlang="en" srclang="${from}" datatype="plaintext"/>\n`,
    '  <body>\n',
    ...pairs.map(
      ({ source, target }) => `    <tu>\n${variant(from, source)}${variant(to, target)}    </tu>\n`,
    ),
    '  </body>\n</tmx>\n',
  ].join('');
}
