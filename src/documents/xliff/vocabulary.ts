/** What XLIFF's elements mean, in the standard and in the tools' dialects. */
import { childrenNamed, findElements, inherited, type XmlElement } from '../xml/tree.ts';
import { isDeleted } from '../xml/inline-text.ts';

const UNFINISHED_STATE = /^(?:new$|needs-|(?:x-)?rejected)/;
const GUESS = /^(?:fuzzy-match|mt-suggestion|leveraged-mt|tm-suggestion|rejected-)/;
const UNFINISHED_IN_MEMOQ =
  /^(?:NotStarted|PreTranslated|MachineTranslated|AssembledFromFragments|Rejected)$/i;

/** Whether the target of a `trans-unit` or a `segment` is marked as one that nobody has approved. */
export function isDraft(holder: XmlElement): boolean {
  if (holder.name === 'segment') {
    const { state = '', subState = '' } = holder.attributes;
    return state === 'initial' || (state === 'translated' && /needs-|fuzzy/.test(subState));
  }
  const { state, 'state-qualifier': origin = '' } = childrenNamed(holder, 'target').at(0)?.attributes ?? {};
  const {
    approved,
    'mq:status': memoq = '',
    'gs4tr:editStatus': wordfast,
    'm:confirmed': phrase,
  } = holder.attributes;
  // Phrase gives the step of the workflow in which the segment was confirmed.
  if (phrase) return /^(?:0|false)$/.test(phrase);
  if (UNFINISHED_IN_MEMOQ.test(memoq)) return true;
  // The Translate Toolkit approves a unit, and leaves its state.
  if (approved === 'yes' && state?.startsWith('needs-review')) return false;
  if (state) return UNFINISHED_STATE.test(state);
  return approved ? approved === 'no' : GUESS.test(origin) && wordfast !== 'modified';
}

export const isTranslatable = (unit: XmlElement): boolean =>
  inherited(unit, 'translate') !== 'no' && unit.attributes.restype !== 'x-gettext-domain-header';

/** The marks round the segments of a `seg-source` or a `target`. */
export function segmentsIn(element: XmlElement | undefined): XmlElement[] {
  const marks = element
    ? findElements(element, (mark) => mark.attributes.mtype === 'seg' || isDeleted(mark))
    : [];
  return marks.filter((mark) => !isDeleted(mark));
}

/** Trados's record of each segment, by `mid`. Only a `mid` escapes the space in the id of a split segment. */
export function tradosRecords(unit: XmlElement): Map<string | undefined, XmlElement> {
  const records = childrenNamed(unit, 'seg-defs').flatMap((list) => childrenNamed(list, 'seg'));
  return new Map(records.map((record) => [record.attributes.id?.replaceAll(' ', '_x0020_'), record]));
}
