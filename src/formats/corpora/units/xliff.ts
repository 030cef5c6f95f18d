/** XLIFF 1.2 and 2 as translation units, one for each segment. */
import type { ReadOptions } from '../../../io/text-file.ts';
import { childNamed, childrenNamed, inherited, type XmlElement } from '../../../documents/xml/tree.ts';
import { inlineText } from '../../../documents/xml/inline-text.ts';
import { isInPhrase, withoutPhraseTags } from '../../../documents/xliff/phrase.ts';
import type { Unit } from './units.ts';
import { isDraft, isTranslatable, segmentsIn, tradosRecords } from '../../../documents/xliff/vocabulary.ts';
import { languageOf } from '../../../documents/xml/tmx-variants.ts';
import { readXmlUnits } from './xml-units.ts';

const FINISHED_IN_TRADOS = /^(?:Translated|Approved)/;

const wordsOf = (element: XmlElement | undefined): string =>
  element && isInPhrase(element) ? withoutPhraseTags(inlineText(element)) : inlineText(element);

/** `holder` is the `trans-unit` or `segment`, and `source` and `target` lie within it. */
function unitOf(
  holder: XmlElement,
  source: XmlElement | undefined,
  target: XmlElement | undefined,
  fuzzy: boolean,
): Unit[] {
  const language = (side: string, ...names: string[]): string | undefined =>
    names.map((name) => inherited(holder, name)).find(Boolean) ?? languageOf(childNamed(holder, side));
  const sourceLanguage = language('source', 'source-language', 'srcLang');
  const variants = [
    { language: sourceLanguage, text: wordsOf(source) },
    { language: language('target', 'target-language', 'trgLang'), text: wordsOf(target) },
  ];
  return variants[0].text ? [{ variants, sourceLanguage, fuzzy, line: (source ?? holder).line }] : [];
}

function readTransUnit(unit: XmlElement): Unit[] {
  const [target, fuzzy] = [childNamed(unit, 'target'), isDraft(unit)];
  const sources = segmentsIn(childNamed(unit, 'seg-source'));
  const targets = new Map(segmentsIn(target).map((mark) => [mark.attributes.mid, mark]));
  if (sources.length === 0 || (targets.size === 0 && inlineText(target))) {
    return unitOf(unit, childNamed(unit, 'source'), target, fuzzy);
  }
  const records = tradosRecords(unit);
  return sources.flatMap((source) => {
    const record = records.get(source.attributes.mid);
    const isUnconfirmed = !!record && !FINISHED_IN_TRADOS.test(record.attributes.conf ?? '');
    // Trados tells of each segment, and that outranks the state of the whole unit.
    return unitOf(unit, source, targets.get(source.attributes.mid), record ? isUnconfirmed : fuzzy);
  });
}

function read(unit: XmlElement): Unit[] {
  if (!isTranslatable(unit)) return [];
  if (unit.name === 'trans-unit') return readTransUnit(unit);
  return childrenNamed(unit, 'segment').flatMap((segment) =>
    unitOf(segment, childNamed(segment, 'source'), childNamed(segment, 'target'), isDraft(segment)),
  );
}

export function readXliff(path: string, options: ReadOptions): AsyncIterable<Unit[]> {
  return readXmlUnits(
    path,
    { name: 'XLIFF', roots: ['xliff'], units: ['trans-unit', 'unit'], read },
    options,
  );
}
