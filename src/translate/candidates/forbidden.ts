/** Passes over the candidates that hold a forbidden term. */
import type { Scored } from '../../rerank/reranker.ts';
import type { TextModel } from '../../text/text-model.ts';
import type { Clause } from '../input/clause.ts';
import { draftWords } from './draft.ts';
import type { Ranking } from './passes.ts';

/** How far down the list a candidate without one is sought. */
const DEPTH = 100;

/**
 * The search keeps such terms out of its rules, but one may still span two of them, be copied, or come with a
 * correction. If no candidate does without, the best stands, and the checker flags it.
 */
export function rankAllowed(
  { forbids, ...rest }: Clause,
  count: number,
  [target, line]: [TextModel, string],
  rank: (count: number) => Ranking<Scored>,
): Ranking<Scored> {
  const usual = rank(count);
  if (!forbids) return usual;
  const isAllowed = ({ candidate }: Scored): boolean => {
    const words = draftWords(candidate.words, rest).map(({ word }) => word);
    return !forbids(target.write(words, line, true).text);
  };
  if (usual.best.every(isAllowed)) return usual;
  const further = rank(Math.max(count, DEPTH));
  // A candidate that leaves the word out is no other translation of it.
  const linked = ({ candidate }: Scored): number =>
    new Set(candidate.words.flatMap(({ links }) => links)).size;
  const allowed = further.best.filter((one) => isAllowed(one) && linked(one) >= linked(further.best[0]));
  const best = (allowed.length > 0 ? allowed : further.best).slice(0, count);
  return best[0] === further.best[0] ? { ...further, best } : { best, firstPass: best[0], rank: 0 };
}
