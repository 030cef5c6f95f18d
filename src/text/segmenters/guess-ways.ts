/** The ways of guessing at a word that training never saw. Each model measures how often each is right. */
import { affixOf, type Piece, showPiece } from './segmenter.ts';
import { lettersIn } from './word-shape.ts';

export interface Way {
  /** What sort of change it makes, and on how long a stem. Ways of one kind are about as good as each other. */
  kind: string;
  /** Exactly what it does: `suffix +mente on a long stem`. */
  name: string;
  /** The others of its kind say nothing for it. */
  standsAlone?: boolean;
}

/** How often a way is right, by its name; and by their kind, those that were too rare to be measured alone. */
export type GuessRecord = Partial<Record<string, number>>;

const LEAST_ACCURACY = 0.8;
const LONG_STEM = 6;

export const isTrusted = (record: GuessRecord, { name, kind }: Way): boolean =>
  (record[name] ?? record[kind] ?? 0) >= LEAST_ACCURACY;

/** Words share a short stem by chance far more often than a long one. */
const onStem = (stem: string): string => `on a ${lettersIn(stem) >= LONG_STEM ? 'long' : 'short'} stem`;

/** Each prefix must earn its own trust, since one may reverse what the others leave alone. */
export const wayOfPrefix = (letters: string): Way => ({
  kind: 'prefix',
  name: `prefix ${letters}+`,
  standsAlone: true,
});

/** Cutting a word into these pieces takes all of these ways. */
export function waysOfCut(pieces: readonly Piece[]): Way[] {
  const stems = pieces.filter(({ text }) => !affixOf(text));
  const place = onStem(stems[stems.length - 1].text);
  const ways = pieces.flatMap(({ text }): Way[] => {
    if (affixOf(text) === 'prefix') return [wayOfPrefix(text.trim())];
    return affixOf(text) ? [{ kind: `suffix ${place}`, name: `suffix ${showPiece(text)} ${place}` }] : [];
  });
  return stems.length > 1 ? [...ways, { kind: 'compound', name: 'compound', standsAlone: true }] : ways;
}

/** Reading `word` as `similar`, with which it shares `stem`. */
export function wayOfEnding(word: string, similar: string, stem: string): Way {
  const change = `${word.slice(stem.length)}>${similar.slice(stem.length)}`;
  return { kind: `ending ${onStem(stem)}`, name: `ending ${change} ${onStem(stem)}` };
}
