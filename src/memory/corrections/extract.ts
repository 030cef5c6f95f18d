import type { Lexicon } from '../../align/lexicon.ts';
import { link, linkSource, linkTarget } from '../../align/links.ts';
import { IntList, sum } from '../../base/lists.ts';
import { toSequences } from '../../base/sequences.ts';
import { AlignedPair } from '../../rules/extraction/aligned-pair.ts';
import { appendPhrasePairs } from '../../rules/extraction/phrase-pairs.ts';
import {
  MAX_TRAINING_LENGTH,
  sourceEndOf,
  sourceStartOf,
  spanPair,
  targetEndOf,
  targetStartOf,
} from '../../rules/extraction/span-pair.ts';
import type { Range } from '../../text/tokens/token.ts';
import { EMPTY } from '../../text/vocabulary.ts';
import type { AlignedTokens } from '../pair-aligner.ts';

export const LONGEST_PHRASE = 7;
/** A correction is evidence for its own links, however unlikely the lexicon finds them. */
const LINK_FLOOR = 0.02;
const NULL_FLOOR = 0.002;

export interface PhrasePair {
  source: Range;
  target: Range;
  /** Counted from the starts of the ranges. */
  links: number[];
  /** The logs of the lexical weights of both directions, summed. */
  lexical: number;
  isWhole: boolean;
}

const logWeight = (linked: number[], unlinked: number): number =>
  Math.log(linked.length > 0 ? LINK_FLOOR + sum(linked) / linked.length : NULL_FLOOR + unlinked);

/** The phrase pairs of one correction or match. A short one is itself one, whatever its links. */
export function extractPhrases(
  { sourceIds, targetIds, links }: AlignedTokens,
  lexicon: Lexicon,
  { longest = LONGEST_PHRASE, isWanted }: { longest?: number; isWanted?: (...source: Range) => boolean } = {},
): PhrasePair[] {
  const lengths = [sourceIds.length, targetIds.length];
  if (Math.min(...lengths) === 0 || Math.max(...lengths) > MAX_TRAINING_LENGTH) return [];
  const all = Array.from(links, (one) => [linkSource(one), linkTarget(one)]);
  const sourceWeights = Float32Array.from(sourceIds, (word, at) =>
    logWeight(
      all.filter(([from]) => from === at).map(([, to]) => lexicon.reverse(word, targetIds[to])),
      lexicon.reverse(word, EMPTY),
    ),
  );
  const targetWeights = Float32Array.from(targetIds, (word, at) =>
    logWeight(
      all.filter(([, to]) => to === at).map(([from]) => lexicon.forward(sourceIds[from], word)),
      lexicon.forward(EMPTY, word),
    ),
  );
  const pair = new AlignedPair({
    source: toSequences([sourceIds]),
    target: toSequences([targetIds]),
    alignments: [{ ...toSequences([links]), sourceWeights, targetWeights }],
  });
  pair.load(0, 0);
  const spans = new IntList();
  sourceIds.forEach((_, start) => appendPhrasePairs(pair, start, longest, false, spans));
  const whole = spanPair(0, sourceIds.length, 0, targetIds.length);
  if (sourceIds.length <= longest) spans.push(whole);

  const wanted = spans.view().filter((span) => isWanted?.(sourceStartOf(span), sourceEndOf(span)) ?? true);
  return Array.from(new Set(wanted), (span): PhrasePair => {
    const source: Range = [sourceStartOf(span), sourceEndOf(span)];
    const target: Range = [targetStartOf(span), targetEndOf(span)];
    const inside = all.filter(([from]) => from >= source[0] && from < source[1]);
    return {
      source,
      target,
      links: inside.map(([from, to]) => link(from - source[0], to - target[0])),
      lexical: sum(sourceWeights.subarray(...source)) + sum(targetWeights.subarray(...target)),
      isWhole: span === whole,
    };
  });
}
