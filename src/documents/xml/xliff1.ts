/** XLIFF 1.2, with the segments and the states of Trados and memoQ. */
import { segmentsIn, tradosRecords } from './xliff-vocabulary.ts';
import { childrenNamed, inherited, type XmlElement } from './tree.ts';
import { applyEdits, type Edit, insertion } from '../document.ts';
import { indentOf, setAttributes, setContent, withAttributes } from './elements.ts';
import {
  contentOf,
  isEmpty,
  isUnwritten,
  newTarget,
  ORIGIN,
  tagLike,
  type Translated,
  type Xliff,
} from './xliff-segment.ts';

const NEEDS_REVIEW = { state: 'needs-review-translation', 'state-qualifier': 'mt-suggestion' };

type Done = Translated & { mid?: string };

/** Says who translated and how surely: in the tool's own attributes, or else in an `alt-trans`. */
function describe(unit: XmlElement, last: XmlElement, done: Done[], { text }: Xliff): Edit[] {
  const scored = done.flatMap(({ percent, ...rest }) => (percent ? { ...rest, percent } : []));
  const records = tradosRecords(unit);
  const attributes: Record<string, string> = unit.attributes.approved === 'yes' ? { approved: 'no' } : {};
  let edits: Edit[] = [];
  if (records.size > 0) {
    edits = done.flatMap(({ mid, percent }) => {
      const record = records.get(mid);
      const origin: Record<string, string> = percent
        ? { origin: 'mt', 'origin-system': ORIGIN, percent }
        : { origin: 'source' };
      return record ? setAttributes(text, record, { conf: 'Draft', ...origin }) : [];
    });
  } else if (inherited(unit, 'xmlns:mq')) {
    Object.assign(
      attributes,
      { 'mq:status': 'MachineTranslated' },
      scored[0] && { 'mq:percent': scored[0].percent },
    );
  } else {
    const [alternative, target] = [tagLike(unit, 'alt-trans'), tagLike(unit, 'target')];
    edits = scored.map(({ mid, percent, content }) => {
      const tag = withAttributes(`<${alternative}>`, {
        ...(mid && { mid }),
        'match-quality': percent,
        origin: ORIGIN,
      });
      return insertion(
        last.end,
        `${indentOf(text, last)}${tag}<${target}>${content}</${target}></${alternative}>`,
      );
    });
  }
  return Object.keys(attributes).length > 0 ? [...edits, setAttributes(text, unit, attributes)] : edits;
}

export function translateTransUnit(unit: XmlElement, xliff: Xliff): Edit[] {
  const { text } = xliff;
  const [plain, segmented, target] = ['source', 'seg-source', 'target'].map((name) =>
    childrenNamed(unit, name).at(0),
  );
  const source = segmented ?? plain;
  if (!source || isEmpty(source) || /^(?:locked|true|yes|1)$/.test(unit.attributes['mq:locked'] ?? ''))
    return [];
  const fresh =
    /^(?:new|needs-translation)$/.test(target?.attributes.state ?? '') ||
    unit.attributes['mq:status'] === 'NotStarted';
  const records = tradosRecords(unit);
  const isOpen = ({ attributes }: XmlElement): boolean =>
    records.get(attributes.mid)?.attributes.locked !== 'true';
  const sources = segmentsIn(segmented);
  const done: Done[] = [];
  const translated = (segment: XmlElement): string => {
    const translation = xliff.translate(segment);
    done.push({ ...translation, mid: segment.attributes.mid });
    return translation.content;
  };

  let edits: Edit[];
  if (isUnwritten(text, source, target, fresh)) {
    const inSource = sources.filter(isOpen).map((segment) => {
      const edit = setContent(text, segment, translated(segment));
      return { ...edit, start: edit.start - source.contentStart, end: edit.end - source.contentStart };
    });
    const content = sources.length > 0 ? applyEdits(contentOf(text, source), inSource) : translated(source);
    edits = [
      target
        ? setContent(text, target, content, NEEDS_REVIEW)
        : newTarget(text, source, content, NEEDS_REVIEW),
    ];
  } else {
    const targets = new Map(segmentsIn(target).map((segment) => [segment.attributes.mid, segment]));
    edits = sources.filter(isOpen).flatMap((segment) => {
      const [old, record] = [targets, records].map((byId) => byId.get(segment.attributes.mid));
      // Trados gives no `conf` to a segment that nobody has worked on.
      const untouched = fresh || (record !== undefined && !record.attributes.conf);
      return old && isUnwritten(text, segment, old, untouched)
        ? setContent(text, old, translated(segment))
        : [];
    });
    if (target) edits.push(setAttributes(text, target, NEEDS_REVIEW));
  }
  return done.length > 0 ? [...edits, ...describe(unit, target ?? source, done, xliff)] : [];
}
