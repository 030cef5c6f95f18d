/** XLIFF 1.2, with the segments and the states of Trados, memoQ and Phrase. */
import { segmentsIn, tradosRecords } from './vocabulary.ts';
import { childrenNamed, inherited, type XmlElement } from '../xml/tree.ts';
import { applyEdits, type Edit, insertion } from '../text-format.ts';
import { indentOf, setAttributes, setContent } from '../xml/elements.ts';
import { writeNotes1 } from './notes.ts';
import { alternatives, makerOfAll, memoqMarks, phraseMarks, STATES, tradosMarks } from './origins.ts';
import { isInPhrase } from './phrase.ts';
import {
  contentOf,
  isEmpty,
  isUnwritten,
  newTarget,
  tagLike,
  type Translated,
  type Unit,
} from './segment.ts';

type Done = Translated & { mid?: string };

/** Says who translated and how surely: in the tool's own attributes, or else in `alt-trans`. */
function describe(unit: XmlElement, last: XmlElement, done: Done[], text: string): Edit[] {
  const records = tradosRecords(unit);
  const maker = makerOfAll(done);
  const whole = done.find((one) => one.maker === maker) ?? done[0];
  const isRevoked = unit.attributes.approved === 'yes' && maker !== 'person';
  const attributes: Record<string, string> = isRevoked ? { approved: 'no' } : {};
  let edits: Edit[] = [];
  if (records.size > 0) {
    edits = done.flatMap((one) => {
      const record = records.get(one.mid);
      return record ? setAttributes(text, record, tradosMarks(one)) : [];
    });
  } else if (inherited(unit, 'xmlns:mq')) Object.assign(attributes, memoqMarks(whole));
  else if (isInPhrase(unit)) Object.assign(attributes, phraseMarks(whole));
  else {
    edits = done
      .flatMap((one) => alternatives(one, tagLike(unit, '')))
      .map((markup) => insertion(last.end, indentOf(text, last) + markup));
  }
  return Object.keys(attributes).length > 0 ? [...edits, setAttributes(text, unit, attributes)] : edits;
}

/** A target's first content, in the shape of its segmented source. A locked segment keeps its source text. */
function fillMarks(
  text: string,
  source: XmlElement,
  marks: Unit['segments'],
  done: Map<XmlElement, Done>,
): string {
  const edits = marks.flatMap(({ source: mark, locked }) => {
    if (locked) return [];
    const edit = setContent(text, mark, done.get(mark)?.content ?? '');
    return { ...edit, start: edit.start - source.contentStart, end: edit.end - source.contentStart };
  });
  return applyEdits(contentOf(text, source), edits);
}

export function readTransUnit(unit: XmlElement, text: string): Unit {
  const [plain, segmented, target] = ['source', 'seg-source', 'target'].map((name) =>
    childrenNamed(unit, name).at(0),
  );
  const source = segmented ?? plain;
  if (!source || isEmpty(source)) return { segments: [], write: () => [] };
  const locked = /^(?:locked|true|yes|1)$/.test(
    unit.attributes['mq:locked'] ?? unit.attributes['m:locked'] ?? '',
  );
  const fresh =
    /^(?:new|needs-translation)$/.test(target?.attributes.state ?? '') ||
    unit.attributes['mq:status'] === 'NotStarted';
  const written = isUnwritten(text, source, target, fresh) ? undefined : target;
  const records = tradosRecords(unit);
  const oldMarks = new Map(segmentsIn(written).map((mark) => [mark.attributes.mid, mark]));
  const marks = segmentsIn(segmented).map((mark) => {
    const [old, record] = [oldMarks, records].map((byId) => byId.get(mark.attributes.mid));
    // Trados gives no `conf` to a segment that nobody has worked on.
    const untouched = fresh || (record !== undefined && !record.attributes.conf);
    const hasNoPlace = written !== undefined && !old;
    return {
      source: mark,
      old,
      target: isUnwritten(text, mark, old, untouched) ? undefined : old,
      locked: locked || hasNoPlace || record?.attributes.locked === 'true',
    };
  });
  // A target without marks translates the whole source.
  const isWhole = marks.length === 0 || (written !== undefined && oldMarks.size === 0);
  const segments = isWhole ? [{ source, target: written, locked }] : marks;

  const write: Unit['write'] = (translated) => {
    const done = new Map<XmlElement, Done>();
    for (const { source: element } of segments) {
      const translation = translated(element);
      if (translation) done.set(element, { ...translation, mid: element.attributes.mid });
    }
    if (done.size === 0) return [];
    const last = target ?? source;
    const state = STATES[makerOfAll([...done.values()])];
    const messages = [...done.values()].flatMap(({ notes }) => notes);
    const description = [
      ...writeNotes1(text, unit, last, { messages, isWhole: done.size === segments.length }),
      ...describe(unit, last, [...done.values()], text),
    ];
    if (written && !isWhole) {
      const edits = marks.flatMap(({ source: mark, old }) => {
        const translation = done.get(mark);
        return old && translation ? setContent(text, old, translation.content) : [];
      });
      return [...edits, setAttributes(text, written, state), ...description];
    }
    const content = done.get(source)?.content ?? fillMarks(text, source, marks, done);
    const edit = target ? setContent(text, target, content, state) : newTarget(text, source, content, state);
    return [edit, ...description];
  };
  return { segments, write };
}
