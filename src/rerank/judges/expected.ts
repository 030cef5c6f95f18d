/**
 * Rewards the words, and the runs of letters, that the search's whole forest expects. Where a word has many forms
 * and none is likely, this favours the one that has most in common with the others.
 */
import { hashText } from '../../base/hash.ts';
import { expectedWords } from '../../forest/posteriors.ts';
import type { JudgeType } from './judge.ts';

/** First-pass scores are multiplied by each of these to make probabilities: broad ones, and sharp ones. */
const SCALES = { broad: 2, sharp: 5 };
const RUN_LENGTHS = [3, 5];
/** So that a word of usual length counts about 1. */
const RUNS_IN_WORD = 8;
const USUAL_WEIGHT_OF_RUNS = 0.1;
const NEGLIGIBLE = 1e-3;

/** How many of the items are expected. One that stands twice counts twice only if it is expected twice. */
function countExpected(items: Iterable<number>, expected: ReadonlyMap<number, number>): number {
  const seen = new Map<number, number>();
  let total = 0;
  for (const item of items) {
    const before = seen.get(item) ?? 0;
    seen.set(item, before + 1);
    total += Math.max(0, Math.min(1, (expected.get(item) ?? 0) - before));
  }
  return total;
}

/** Hashes, small enough to be quick keys. A space marks each end of the word. */
function runsIn(word: string): number[] {
  const padded = ` ${word} `;
  return RUN_LENGTHS.flatMap((length) =>
    Array.from(
      { length: padded.length + 1 - length },
      (_, at) => hashText(padded.slice(at, at + length)) >> 1,
    ),
  );
}

export const expected: JudgeType = {
  create({ declare, search }) {
    const letters = declare('letters');
    const scales = Object.entries(SCALES).map(([name, scale]) => ({
      scale,
      words: declare(`expected-words-${name}`),
      runs: declare(`expected-letters-${name}`, USUAL_WEIGHT_OF_RUNS),
    }));
    const known = new Map<number, number[]>();
    const runsOf = (id: number): number[] => {
      // A copy has no spelling here, and is like itself alone.
      const runs = known.get(id) ?? runsIn(search.spell(id) || `${id}`);
      known.set(id, runs);
      return runs;
    };

    return (list, assign) => {
      const runs = list.candidates.map(({ words }) => words.flatMap(({ id }) => runsOf(id)));
      runs.forEach(({ length }, at) => assign(at, letters, length / RUNS_IN_WORD));
      for (const features of scales) {
        const ofWords = expectedWords(search.forest, features.scale);
        const ofRuns = new Map<number, number>();
        for (const [id, count] of ofWords) {
          if (count > NEGLIGIBLE)
            for (const run of runsOf(id)) ofRuns.set(run, (ofRuns.get(run) ?? 0) + count);
        }
        runs.forEach((own, at) => {
          assign(at, features.words, countExpected(list.words.at(at), ofWords));
          assign(at, features.runs, countExpected(own, ofRuns) / RUNS_IN_WORD);
        });
      }
    };
  },
};
