/** Pairs the segments of a document without keys with those of its translation. */
import { alignSentences, type Sentence } from '../align/sentences/index.ts';
import type { TranslatedSegment } from '../check/segments.ts';
import type { Segment } from '../documents/document.ts';
import type { Inline } from '../text/frame/inline.ts';
import { textOf } from './translate-document.ts';

const sentenceOf = (segment: Segment): Sentence => ({ text: textOf(segment), endsBlock: true });

const joined = (segments: Segment[]): Inline[] =>
  segments.flatMap(({ source }, at) => (at > 0 ? [' ', ...source] : source));

/**
 * By position if they are as many, and else by the sentence aligner, which takes each segment for a sentence.
 * `left` is how many of the translation's have no pair.
 */
export function pairSegments(
  sources: Segment[],
  targets: Segment[],
): { pairs: TranslatedSegment[]; left: number } {
  const pairOf = (own: Segment[], theirs: Segment[]): TranslatedSegment => {
    const [{ line, place }] = theirs;
    return { ...own[0], source: joined(own), target: joined(theirs), line, place };
  };
  if (sources.length === targets.length)
    return { pairs: sources.map((source, at) => pairOf([source], [targets[at]])), left: 0 };

  const [{ groups }] = alignSentences([[sources.map(sentenceOf), targets.map(sentenceOf)]]);
  const unpaired = new Set([...sources, ...targets]);
  const pairs = groups.map(({ sourceStart, sourceEnd, targetStart, targetEnd }) => {
    const [own, theirs] = [sources.slice(sourceStart, sourceEnd), targets.slice(targetStart, targetEnd)];
    for (const segment of [...own, ...theirs]) unpaired.delete(segment);
    return pairOf(own, theirs);
  });
  const missing = sources
    .filter((segment) => unpaired.has(segment) && !segment.locked)
    .map((segment) => ({
      ...segment,
      place: `the source's ${segment.place ?? `line ${segment.line}`}`,
      target: [],
    }));
  return { pairs: [...pairs, ...missing], left: targets.filter((segment) => unpaired.has(segment)).length };
}
