/** Files that say themselves which translation belongs to which source. */
import { findAccelerator } from '../../text/frame/accelerators.ts';
import type { Inline } from '../../text/frame/inline.ts';
import type { Segment } from '../document.ts';
import { messageKey, pairByKey } from '../keyed/keys.ts';
import { leaveOut, type Pairing, pairOf, type Passage } from './pairing.ts';
import { messageOf } from './passages.ts';

/** The translation that a segment holds. It marks a shortcut if its source does. */
export function targetOf(segment: Segment, target: Inline[]): Passage {
  const accelerator = segment.syntax.accelerator && findAccelerator(target, () => true);
  return messageOf({ ...segment, source: target, syntax: { accelerator } });
}

/** Segments that hold their translations. `sourceLineOf` is for those whose `line` is the translation's. */
export function pairHeld(
  segments: Segment[],
  sourceLineOf = (segment: Segment): number => segment.line,
): Pairing {
  const pairing: Pairing = { by: 'key', pairs: [], leftOut: [] };
  for (const segment of segments.filter(({ locked }) => !locked)) {
    const source = { ...messageOf(segment), line: sourceLineOf(segment) };
    const target = targetOf(segment, segment.target ?? []);
    if (target.text && segment.isConfirmed !== false) pairing.pairs.push(pairOf(source, target));
    else pairing.leftOut.push(...leaveOut([source], 'original', target.text ? 'fuzzy' : 'unmatched'));
  }
  return pairing;
}

export function pairKeyed(sources: Segment[], targets: Segment[]): Pairing {
  const lines = new Map(sources.map(({ key, line }) => [messageKey(key), line]));
  const { pairs, leftOut } = pairHeld(
    pairByKey(sources, targets),
    ({ key }) => lines.get(messageKey(key)) ?? 0,
  );
  const strays = targets.filter(({ key, locked }) => !locked && !lines.has(messageKey(key)));
  return {
    by: 'key',
    pairs,
    leftOut: [...leftOut, ...leaveOut(strays.map(messageOf), 'translation', 'unmatched')],
  };
}
