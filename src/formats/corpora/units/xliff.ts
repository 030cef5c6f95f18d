/** XLIFF 1.2 and 2 as translation units, one for each segment. */
import type { ReadOptions } from '../../../io/text-file.ts';
import { childrenNamed, inherited, type XmlElement } from '../../../documents/xml/tree.ts';
import { inlineText } from '../../../documents/xml/inline-text.ts';
import type { Unit } from './units.ts';
import { isTranslatable, segmentsIn, tradosRecords } from '../../../documents/xml/xliff-vocabulary.ts';
import { languageOf, readXmlUnits } from './xml-units.ts';

const UNFINISHED_STATE = /^(?:new$|needs-|rejected)/;
const GUESS = /^(?:fuzzy-match|mt-suggestion|leveraged-mt|tm-suggestion|rejected-)/;
const UNFINISHED_IN_MEMOQ =
  /^(?:NotStarted|PreTranslated|MachineTranslated|AssembledFromFragments|Rejected)$/i;
const FINISHED_IN_TRADOS = /^(?:Translated|Approved)/;

const child = (element: XmlElement, name: string): XmlElement | undefined =>
  childrenNamed(element, name).at(0);

/** `holder` is the `trans-unit` or `segment`, and `source` and `target` lie within it. */
function unitOf(
  holder: XmlElement,
  source: XmlElement | undefined,
  target: XmlElement | undefined,
  fuzzy: boolean,
): Unit[] {
  const language = (side: string, ...names: string[]): string | undefined =>
    names.map((name) => inherited(holder, name)).find(Boolean) ?? languageOf(child(holder, side));
  const sourceLanguage = language('source', 'source-language', 'srcLang');
  const variants = [
    { language: sourceLanguage, text: inlineText(source) },
    { language: language('target', 'target-language', 'trgLang'), text: inlineText(target) },
  ];
  return variants[0].text ? [{ variants, sourceLanguage, fuzzy, line: (source ?? holder).line }] : [];
}

function isFuzzy(unit: XmlElement): boolean {
  const { state, 'state-qualifier': origin = '' } = child(unit, 'target')?.attributes ?? {};
  const { approved, 'mq:status': memoq = '', 'gs4tr:editStatus': wordfast } = unit.attributes;
  if (UNFINISHED_IN_MEMOQ.test(memoq)) return true;
  if (state) return UNFINISHED_STATE.test(state);
  return approved ? approved === 'no' : GUESS.test(origin) && wordfast !== 'modified';
}

function readTransUnit(unit: XmlElement): Unit[] {
  const [target, fuzzy] = [child(unit, 'target'), isFuzzy(unit)];
  const sources = segmentsIn(child(unit, 'seg-source'));
  const targets = new Map(segmentsIn(target).map((mark) => [mark.attributes.mid, mark]));
  if (sources.length === 0 || (targets.size === 0 && inlineText(target))) {
    return unitOf(unit, child(unit, 'source'), target, fuzzy);
  }
  const records = tradosRecords(unit);
  return sources.flatMap((source) => {
    const record = records.get(source.attributes.mid);
    const isDraft = !!record && !FINISHED_IN_TRADOS.test(record.attributes.conf ?? '');
    // Trados tells of each segment, and that outranks the state of the whole unit.
    return unitOf(unit, source, targets.get(source.attributes.mid), record ? isDraft : fuzzy);
  });
}

function read(unit: XmlElement): Unit[] {
  if (!isTranslatable(unit)) return [];
  if (unit.name === 'trans-unit') return readTransUnit(unit);
  return childrenNamed(unit, 'segment').flatMap((segment) => {
    const { state = '', subState = '' } = segment.attributes;
    const fuzzy = state === 'initial' || (state === 'translated' && /needs-|fuzzy/.test(subState));
    return unitOf(segment, child(segment, 'source'), child(segment, 'target'), fuzzy);
  });
}

export function readXliff(path: string, options: ReadOptions): AsyncIterable<Unit[]> {
  return readXmlUnits(
    path,
    { name: 'XLIFF', roots: ['xliff'], units: ['trans-unit', 'unit'], read },
    options,
  );
}
