/** The F1 of punctuation marks. They are counted line by line and not placed, so the words may differ. */
import type { References, Spell, TextMetric, WordMetric } from '../metric.ts';
import { NgramMatcher } from './ngram-matcher.ts';

const HYPOTHESIS_TOTAL = 0;
const REFERENCE_TOTAL = 1;
const MATCHES = 2;
/** These belong to the spelling of a word or a number: isn't, well-known, 1,200.50, 10:30. */
const INSIDE_WORD = /(?<=[\p{L}\p{M}\p{N}])['’‐‑-](?=[\p{L}\p{N}])|(?<=\p{N})[.,:](?=\p{N})/gu;

const percentage = (part: number, whole: number): number => (whole > 0 ? (100 * part) / whole : 0);

/** As code points. */
function marksOf(words: Int32Array, spell: Spell): Int32Array {
  const text = Array.from(words, spell).join(' ').replace(INSIDE_WORD, '');
  return Int32Array.from(text.match(/\p{P}/gu) ?? [], (mark) => mark.codePointAt(0) as number);
}

function create(references: References, spell: Spell): WordMetric {
  const matcher = new NgramMatcher(1);
  // Of references that score alike, the first wins: the one with the fewest marks to miss.
  const wanted = references.map((lines) =>
    lines.map((line) => marksOf(line, spell)).sort((a, b) => a.length - b.length),
  );
  const score = (sum: ArrayLike<number>): number =>
    percentage(2 * sum[MATCHES], sum[HYPOTHESIS_TOTAL] + sum[REFERENCE_TOTAL]);
  return {
    size: 3,
    score,
    statistics(segment, hypothesis, out, at) {
      const marks = marksOf(hypothesis, spell);
      const candidates = wanted[segment].map((reference) => {
        matcher.load([reference]);
        return [marks.length, reference.length, matcher.match(marks)[0]];
      });
      const best = candidates.reduce((leader, other) => (score(other) > score(leader) ? other : leader));
      out.set(best, at);
    },
  };
}

export const punctuationF1: TextMetric = {
  label: 'Punctuation F1',
  unit: 'word',
  tokenizer: 'none',
  marksOnly: true,
  create: (references, { spell }) => create(references, spell),
  settings: (tokenizer) => `tok:${tokenizer}`,
  details(sum) {
    const share = (total: number): string => percentage(sum[MATCHES], sum[total]).toFixed(1);
    return `(precision = ${share(HYPOTHESIS_TOTAL)} recall = ${share(REFERENCE_TOTAL)})`;
  },
};
