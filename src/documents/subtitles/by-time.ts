import type { Inline } from '../../text/frame/inline.ts';
import type { Segment } from '../document.ts';

const timesOf = (segments: Segment[]): Set<number | undefined> => new Set(segments.map(({ time }) => time));

/** The segments from each of `times` up to the next. */
function runsOf(segments: Segment[], times: Set<number | undefined>): Map<number | undefined, Segment[]> {
  const runs = new Map<number | undefined, Segment[]>();
  let start: number | undefined;
  for (const segment of segments) {
    if (times.has(segment.time)) start = segment.time;
    if (!runs.has(start)) runs.set(start, []);
    runs.get(start)?.push(segment);
  }
  return runs;
}

const joined = (segments: Segment[]): Inline[] =>
  segments.flatMap(({ source }, at) => (at > 0 ? [' ', ...source] : source));

/**
 * Subtitles with their translation, whose sentences may end in other cues. Lines are the translation's.
 * Nothing if the two files are timed differently.
 */
export function pairByTime(
  sources: Segment[],
  targets: Segment[],
): (Segment & { target: Inline[] })[] | undefined {
  const [own, other] = [timesOf(sources), timesOf(targets)];
  const shared = new Set([...own].filter((time) => time !== undefined && other.has(time)));
  if (2 * shared.size <= Math.min(own.size, other.size)) return undefined;
  const translations = runsOf(targets, shared);
  return [...runsOf(sources, shared)].flatMap(([time, run]) => {
    const found = translations.get(time) ?? [];
    if (found.length === run.length)
      return run.map((segment, at) => ({ ...segment, target: found[at].source, line: found[at].line }));
    return { ...run[0], source: joined(run), target: joined(found), line: (found.at(0) ?? run[0]).line };
  });
}
