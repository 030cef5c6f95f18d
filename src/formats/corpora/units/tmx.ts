import { errorAt } from '../../../base/errors.ts';
import { oneLine } from '../../../base/lines.ts';
import type { StoredPair } from '../../../memory/pairs.ts';
import { VERSION } from '../../../base/version.ts';
import type { ReadOptions } from '../../../io/text-file.ts';
import { childrenNamed, escapeXml, textOf, type XmlElement } from '../../../documents/xml/tree.ts';
import { inlineText } from '../../../documents/xml/inline-text.ts';
import { isDraftVariant, languageOf } from '../../../documents/xml/tmx-variants.ts';
import { standardCode } from '../language-labels.ts';
import type { Side } from '../sides.ts';
import type { Unit, Variant } from './units.ts';
import { readXmlUnits } from './xml-units.ts';

/** What TMX has no place for travels in properties of our own. */
type Property = 'context' | 'count' | 'layout';

function propertyOf(element: XmlElement, name: Property): string | undefined {
  const found = childrenNamed(element, 'prop').find(
    ({ attributes }) => attributes.type === `x-tsuji-${name}`,
  );
  return found && textOf(found);
}

const property = (name: Property, value?: string | number): string =>
  value === undefined ? '' : `<prop type="x-tsuji-${name}">${escapeXml(String(value))}</prop>`;

export function readTmx(path: string, options: ReadOptions): AsyncIterable<Unit[]> {
  let usualSource: string | undefined;
  const variant = (tuv: XmlElement): Variant => {
    const language = languageOf(tuv);
    if (!language) throw errorAt(path, tuv.line, 'this <tuv> names no language. Give it an xml:lang');
    const text = inlineText(childrenNamed(tuv, 'seg')[0]);
    const [count, laidOut] = [propertyOf(tuv, 'count'), propertyOf(tuv, 'layout')];
    return {
      language,
      text,
      ...(count && /^\d{1,9}$/.test(count) && { count: Number(count) }),
      // Another tool may have changed the text, and left the property.
      ...(laidOut && oneLine(laidOut) === text && { laidOut }),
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
    const variants = childrenNamed(element, 'tuv').map(variant);
    return [{ variants, sourceLanguage, line: element.line, context: propertyOf(element, 'context') }];
  };
  return readXmlUnits(path, { name: 'TMX', roots: ['tmx'], units: ['header', 'tu'], read }, options);
}

/** A TMX 1.4 document. */
export function formatTmx(pairs: readonly StoredPair[], languages: Record<Side, string>): string {
  const [from, to] = [languages.from, languages.to].map((code) => escapeXml(standardCode(code)));
  const variant = (language: string, text: string, properties: string): string =>
    `      <tuv xml:lang="${language}">${properties}<seg>${escapeXml(text)}</seg></tuv>\n`;
  const tool = `creationtool="tsuji" creationtoolversion="${VERSION}" o-tmf="tsuji"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4">\n',
    `  <header ${tool} segtype="sentence" adminlang="en" srclang="${from}" datatype="plaintext"/>\n`,
    '  <body>\n',
    ...pairs.map(
      ({ source, target, context, count, laidOut }) =>
        `    <tu>${property('context', context)}\n` +
        variant(from, source, property('layout', laidOut?.source)) +
        variant(to, target, property('count', count) + property('layout', laidOut?.target)) +
        '    </tu>\n',
    ),
    '  </body>\n</tmx>\n',
  ].join('');
}
