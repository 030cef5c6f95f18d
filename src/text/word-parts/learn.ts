/** Finds stems and affixes in a corpus's word list, with no knowledge of the language. */
import { z } from 'zod';
import { FloatList, IntList, range, sum } from '../../base/lists.ts';
import { count } from '../../base/settings.ts';
import { FIRST_WORD, Vocabulary } from '../vocabulary.ts';
import { waysToCut, WordCutter, type WordPartFields } from './word-parts.ts';

export const wordPartsSchema = z.strictObject({
  /** A word seen this often is left whole. */
  common: count(2, 1_000_000, 40),
  /** Words are cut only if that lowers by this much the share of the text that is seen just once. */
  leastGain: z.number().min(0).max(1).default(0.035),
});

export type WordPartSettings = z.infer<typeof wordPartsSchema>;

const ROUNDS = 4;
/** A part that no other word has counts as this much, and a stem this share less for each letter. */
const NOVEL = 0.01;
const PER_LETTER = 0.3;
/** Stands for the lack of an affix. */
const BARE = 1;

/**
 * How many words each part is in, by expectation maximisation. A word's own share is left out when its cuts are
 * weighed, or it would be its own best stem.
 */
function countUses(words: string[]): { parts: Vocabulary; uses: Float64Array } {
  const parts = new Vocabulary();
  const [starts, stems, affixes, novelties] = [new IntList(), new IntList(), new IntList(), new FloatList()];
  for (const word of words) {
    starts.push(stems.length);
    for (const { stem, affix } of [{ stem: word, affix: '' }, ...waysToCut(word)]) {
      stems.push(parts.add(stem));
      affixes.push(affix ? parts.add(affix) : BARE);
      novelties.push(NOVEL * PER_LETTER ** (stem.length - 3));
    }
  }
  starts.push(stems.length);
  const shares = new Float64Array(stems.length).fill(1);
  for (let round = 0; ; round++) {
    const uses = new Float64Array(parts.size);
    shares.forEach((share, way) => {
      uses[stems.items[way]] += share;
      uses[affixes.items[way]] += share;
    });
    if (round === ROUNDS) return { parts, uses };
    for (let word = 0; word < words.length; word++) {
      const [first, end] = [starts.items[word], starts.items[word + 1]];
      let total = 0;
      for (let way = first; way < end; way++) {
        const stem = Math.max(0, uses[stems.items[way]] - shares[way]) + novelties.items[way];
        total += shares[way] = stem * (Math.max(0, uses[affixes.items[way]] - 1) + NOVEL);
      }
      for (let way = first; way < end; way++) shares[way] /= total;
    }
  }
}

export interface LearntParts {
  /** The words under their old ids, and then the parts. */
  vocabulary: Vocabulary;
  fields: WordPartFields;
  /** By word, the ids that it is read as. */
  cuts: number[][];
}

/** Nothing, if cutting would gain too little. `counts` are by id. */
export function learnWordParts(
  words: Vocabulary,
  counts: Int32Array,
  { common, leastGain }: WordPartSettings,
): LearntParts | undefined {
  const seenOnce = (all: Int32Array): number => all.filter((count) => count === 1).length / sum(counts);
  if (!(seenOnce(counts) > leastGain)) return undefined;
  const ids = range(words.size);
  const { parts, uses } = countUses(
    ids.filter((id) => id >= FIRST_WORD && counts[id] > 0).map((id) => words.word(id)),
  );
  const fieldsOf = (known: Vocabulary, firstPart: number): WordPartFields => ({
    partUses: new Float32Array(known.size).map((_, id) => {
      const text = known.word(id);
      return id < FIRST_WORD ? 0 : counts[words.id(text)] >= common ? Infinity : uses[parts.id(text)];
    }),
    bareWords: uses[BARE],
    firstPart,
  });

  // Only the parts that some word is cut into are kept, so that the same cuts are best among them.
  const cutter = new WordCutter(fieldsOf(parts, 0), parts);
  const vocabulary = words.copy();
  const cuts = ids.map((id) =>
    id < FIRST_WORD ? [id] : cutter.cut(words.word(id)).map((part) => vocabulary.add(part)),
  );
  const after = new Int32Array(vocabulary.size);
  counts.forEach((count, id) => cuts[id].forEach((part) => (after[part] += count)));
  if (seenOnce(counts) - seenOnce(after) < leastGain) return undefined;
  return { vocabulary, fields: fieldsOf(vocabulary, words.size), cuts };
}
