/** Flags as notes, which CAT tools show beside a unit. */
import { type Edit, insertion } from '../text-format.ts';
import { indentOf } from '../xml/elements.ts';
import { childrenNamed, escapeXml, isElement, textOf, type XmlElement } from '../xml/tree.ts';
import { ORIGIN } from './origins.ts';
import { tagLike } from './segment.ts';

export interface UnitNotes {
  messages: string[];
  /** Every segment of the unit has a new translation, so the notes of an earlier run are out of date. */
  isWhole: boolean;
}

const removal = (text: string, element: XmlElement): Edit => ({
  start: element.start - indentOf(text, element).length,
  end: element.end,
  text: '',
});

/** Which of the notes in `parent` go, and the markup of those that come. `attribute` names a note's author. */
function changes(
  unit: XmlElement,
  parent: XmlElement | undefined,
  attribute: string,
  { messages, isWhole }: UnitNotes,
): { stale: XmlElement[]; fresh: string[] } {
  const own = parent
    ? childrenNamed(parent, 'note').filter((note) => note.attributes[attribute] === ORIGIN)
    : [];
  const kept = new Set(isWhole ? [] : own.map(textOf));
  const tag = tagLike(unit, 'note');
  return {
    stale: isWhole ? own : [],
    fresh: [...new Set(messages)]
      .filter((message) => !kept.has(message))
      .map((message) => `<${tag} ${attribute}="${ORIGIN}">${escapeXml(message)}</${tag}>`),
  };
}

/** In XLIFF 1.2, notes follow the target, or the source that a new target will follow. */
export function writeNotes1(text: string, unit: XmlElement, last: XmlElement, notes: UnitNotes): Edit[] {
  const { stale, fresh } = changes(unit, unit, 'from', notes);
  return [
    ...fresh.map((note) => insertion(last.end, indentOf(text, last) + note)),
    ...stale.map((note) => removal(text, note)),
  ];
}

/** In XLIFF 2, they share a `notes`, which may not be empty, and comes after the elements of modules. */
export function writeNotes2(text: string, unit: XmlElement, notes: UnitNotes): Edit[] {
  const list = childrenNamed(unit, 'notes').at(0);
  const { stale, fresh } = changes(unit, list, 'category', notes);
  const old = list?.children.filter(isElement) ?? [];
  const last = old.at(-1);
  if (last && old.length + fresh.length > stale.length) {
    const added = fresh.map((note) => insertion(last.end, indentOf(text, last) + note));
    return [...stale.map((note) => removal(text, note)), ...added];
  }
  const edits = list && stale.length + fresh.length > 0 ? [removal(text, list)] : [];
  if (fresh.length === 0) return edits;
  const [next] = unit.children
    .filter(isElement)
    .filter(({ name }) => ['originalData', 'segment', 'ignorable'].includes(name));
  const tag = tagLike(unit, 'notes');
  return [...edits, insertion(next.start, `<${tag}>${fresh.join('')}</${tag}>${indentOf(text, next)}`)];
}
