/** Files that say themselves which translation belongs to which source. */
import { findAccelerator } from '../../text/frame/accelerators.ts';
import { type Inline, writeInlines } from '../../text/frame/inline.ts';
import { sampleCounts } from '../../text/languages/plurals.ts';
import type { Segment } from '../document.ts';
import { categoryOf, messageKey, pairByKey } from '../keyed/keys.ts';
import { leaveOut, type Pairing, pairOf } from './pairing.ts';
import { messageOf } from './passages.ts';
import type { NamedBytes } from './read.ts';

/** The translation that a segment holds. It marks a shortcut if its source does. */
export function targetOf(segment: Segment, target: Inline[]): ReturnType<typeof messageOf> {
  const accelerator = segment.syntax.accelerator && findAccelerator(target, () => true);
  return messageOf({ ...segment, source: target, syntax: { accelerator } });
}

/** The keys of a translation's segments that are still as a machine wrote them. */
export function unreviewedKeys({ unreviewed }: NamedBytes, segments: Segment[]): Set<string | undefined> {
  if (typeof unreviewed !== 'function') return new Set();
  // A file that has a mark for drafts says itself what is reviewed.
  const drafts = segments.filter(
    ({ key = '', source, target = source, isConfirmed }) =>
      isConfirmed === undefined && unreviewed(key, writeInlines(target)),
  );
  return new Set(drafts.map(({ key }) => key));
}

/** Segments that hold their translations. `sourceLineOf` is for those whose `line` is the translation's. */
export function pairHeld(
  segments: Segment[],
  unreviewed: ReadonlySet<string | undefined> = new Set(),
  sourceLineOf = (segment: Segment): number => segment.line,
): Pairing {
  const pairing: Pairing = { by: 'key', pairs: [], leftOut: [] };
  for (const segment of segments.filter(({ locked }) => !locked)) {
    const source = { ...messageOf(segment), line: sourceLineOf(segment) };
    const target = targetOf(segment, segment.target ?? []);
    if (!target.text || segment.isConfirmed === false || unreviewed.has(segment.key)) {
      const draft = segment.isConfirmed === false ? 'fuzzy' : 'unreviewed';
      pairing.leftOut.push(...leaveOut([source], 'original', target.text ? draft : 'unmatched'));
      continue;
    }
    const isFlat = source.laidOut === source.text && target.laidOut === target.text;
    const count = segment.plural?.count;
    pairing.pairs.push({
      ...pairOf(source, target),
      ...(count !== undefined && { count }),
      ...(!isFlat && { laidOut: { source: source.laidOut, target: target.laidOut } }),
    });
  }
  return pairing;
}

export function pairKeyed(
  sources: Segment[],
  targets: Segment[],
  translation: NamedBytes,
  to: string,
): Pairing {
  const lines = new Map(sources.map(({ key, line }) => [messageKey(key), line]));
  // The files were read for no language, so their plural forms do not know yet which numbers they serve.
  const counts = sampleCounts(to);
  const held = pairByKey(sources, targets).map((one) => ({
    ...one,
    plural: one.plural && { ...one.plural, count: counts?.[categoryOf(one.key ?? '') ?? ''] },
  }));
  const { pairs, leftOut } = pairHeld(
    held,
    unreviewedKeys(translation, targets),
    ({ key }) => lines.get(messageKey(key)) ?? 0,
  );
  const strays = targets.filter(({ key, locked }) => !locked && !lines.has(messageKey(key)));
  return {
    by: 'key',
    pairs,
    leftOut: [...leftOut, ...leaveOut(strays.map(messageOf), 'translation', 'unmatched')],
  };
}
