/** XLIFF 1.2 and 2 as translation units, one for each segment. */
import type { ReadOptions } from '../lines.ts';
import { childrenNamed, findElements, inherited, type XmlElement } from '../xml.ts';
import { inlineText, isDeleted } from './inline-text.ts';
import type { Unit } from './units.ts';
import { languageOf, readXmlUnits } from './xml-units.ts';

const UNFINISHED_STATE = /^(?:new$|initial$|needs-|rejected)/;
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
  return variants[0].text ? [{ variants, sourceLanguage, fuzzy }] : [];
}

function isFuzzy(unit: XmlElement): boolean {
  const { state, 'state-qualifier': origin = '' } = child(unit, 'target')?.attributes ?? {};
  const { approved, 'mq:status': memoq = '', 'gs4tr:editStatus': wordfast } = unit.attributes;
  if (UNFINISHED_IN_MEMOQ.test(memoq)) return true;
  if (state) return UNFINISHED_STATE.test(state);
  return approved ? approved === 'no' : GUESS.test(origin) && wordfast !== 'modified';
}

function segmentsIn(element: XmlElement | undefined): Map<string | undefined, XmlElement> {
  const isSegment = (mark: XmlElement): boolean => mark.attributes.mtype === 'seg';
  const marks = element ? findElements(element, (mark) => isSegment(mark) || isDeleted(mark)) : [];
  return new Map(marks.filter(isSegment).map((mark) => [mark.attributes.mid, mark]));
}

function readTransUnit(unit: XmlElement): Unit[] {
  const [target, fuzzy] = [child(unit, 'target'), isFuzzy(unit)];
  const [sources, targets] = [segmentsIn(child(unit, 'seg-source')), segmentsIn(target)];
  if (sources.size === 0 || (targets.size === 0 && inlineText(target))) {
    return unitOf(unit, child(unit, 'source'), target, fuzzy);
  }
  const trados = childrenNamed(unit, 'seg-defs').flatMap((list) => childrenNamed(list, 'seg'));
  const drafts = new Set(
    trados.flatMap(({ attributes }) => (FINISHED_IN_TRADOS.test(attributes.conf ?? '') ? [] : attributes.id)),
  );
  return [...sources].flatMap(([id, source]) =>
    // Trados escapes the space in the id of a split segment, but only in the mark.
    unitOf(unit, source, targets.get(id), fuzzy || drafts.has(id?.replaceAll('_x0020_', ' '))),
  );
}

function read(unit: XmlElement): Unit[] {
  if (inherited(unit, 'translate') === 'no' || unit.attributes.restype === 'x-gettext-domain-header')
    return [];
  if (unit.name === 'trans-unit') return readTransUnit(unit);
  return childrenNamed(unit, 'segment').flatMap((segment) =>
    unitOf(
      segment,
      child(segment, 'source'),
      child(segment, 'target'),
      UNFINISHED_STATE.test(segment.attributes.state ?? ''),
    ),
  );
}

export function readXliff(path: string, options: ReadOptions): AsyncIterable<Unit[]> {
  return readXmlUnits(
    path,
    { name: 'XLIFF', roots: ['xliff'], units: ['trans-unit', 'unit'], read },
    options,
  );
}
