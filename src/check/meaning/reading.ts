/** A pair of texts as a model reads them, compared once for all the checks of meaning. */
import type { CheckContext, Side, Sides } from '../check.ts';
import type { Differences, Meaning } from './meaning.ts';
import type { PlacedWord } from './meaning-reader.ts';
import { type BySide, bySide, type SenseWord } from './words.ts';

/** Most memories hold a segment without its tags. */
const untagged = ({ text, pieces }: Side): string =>
  pieces
    .filter(({ kind, code }) => kind === 'tag' || (kind === 'code' && code?.role !== 'word'))
    .reduceRight((left, { range }) => left.slice(0, range[0]) + left.slice(range[1]), text);

export interface Reading extends Differences {
  meaning: Meaning;
  words: BySide<PlacedWord[]>;
  senses: BySide<SenseWord[]>;
  /** The model wrote the target. It has no words but the lexicon's, so less can be put down to a synonym. */
  isOwn: boolean;
}

const readings = new WeakMap<Sides, Reading>();

/** Nothing without a model. */
export function readingOf(sides: Sides, { reader, byModel }: CheckContext): Reading | undefined {
  if (!reader) return undefined;
  let reading = readings.get(sides);
  if (reading) return reading;
  const { meaning } = reader;
  const words = reader.read(sides.source.prose, sides.target.prose);
  const senses = bySide((side) => words[side].map(({ sense }) => sense));
  const isOwn =
    !!byModel &&
    !reader.isStored(sides.source.text, sides.target.text) &&
    !reader.isStored(untagged(sides.source), untagged(sides.target));
  reading = { meaning, words, senses, isOwn, ...meaning.comparerFor(senses.source)(senses.target) };
  readings.set(sides, reading);
  return reading;
}
