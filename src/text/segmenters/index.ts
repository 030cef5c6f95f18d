import { z } from 'zod';
import { learnAffixes, loadAffixes } from './affixes.ts';
import { learnAsvm, loadAsvm } from './arabic/asvm.ts';
import { learnBuckwalter, loadBuckwalter } from './arabic/buckwalter.ts';
import type { GoldWord } from './arabic/clitics.ts';
import type { DictionaryFields } from './arabic/dictionary.ts';
import { splitCharacters } from './characters.ts';
import type { Counts } from './counts.ts';
import { type Piece, type Segmenter, whole } from './segmenter.ts';

export { type Piece, type Segmenter, showPiece } from './segmenter.ts';

/** What a segmenter learns from: the words of the corpus, and the contents of the files in its settings. */
export interface SegmenterSources {
  corpus: Counts;
  language?: string;
  dictionary?: DictionaryFields;
  gold?: GoldWord[];
}

interface Method<Fields> {
  isBlind?: boolean;
  learn(sources: SegmenterSources): Fields;
  load(fields: Fields): (word: string) => Piece[];
}

const byRule = (split: (word: string) => Piece[]): Method<object> => ({
  learn: () => ({}),
  load: () => split,
});
const dictionaries = z.string().min(1).optional();
const gold = z.array(z.string().min(1)).min(1).optional();

const METHODS = {
  words: { files: {}, ...byRule(whole) },
  characters: { files: {}, ...byRule(splitCharacters) },
  affixes: { files: {}, isBlind: true, learn: learnAffixes, load: loadAffixes },
  buckwalter: { files: { dictionaries }, learn: learnBuckwalter, load: loadBuckwalter },
  asvm: { files: { dictionaries, gold }, learn: learnAsvm, load: loadAsvm },
};

export interface SegmenterSettings {
  type: keyof typeof METHODS;
  /** The folder of Buckwalter's dictionaries. */
  dictionaries?: string;
  /** Files of gold segmentation. */
  gold?: string[];
}

/** With whatever else that type has learnt. */
export type SegmenterFields = Pick<SegmenterSettings, 'type'>;

export const SEGMENTER_TYPES = Object.keys(METHODS) as SegmenterSettings['type'][];

const [first, ...others] = SEGMENTER_TYPES.map((type) =>
  z.strictObject({ type: z.literal(type), ...METHODS[type].files }),
);
export const segmenterSchema: z.ZodType<SegmenterSettings, SegmenterSettings> = z.discriminatedUnion('type', [
  first,
  ...others,
]);

const CACHED_WORDS = 50_000;
const LONGEST_CACHED = 32;

export function learnSegmenter(type: SegmenterSettings['type'], sources: SegmenterSources): SegmenterFields {
  return { type, ...METHODS[type].learn(sources) };
}

export function loadSegmenter(fields: SegmenterFields): Segmenter {
  const method: Method<object> = METHODS[fields.type];
  const split = method.load(fields);
  const cache = new Map<string, Piece[]>();
  return {
    isBlind: method.isBlind,
    split(word) {
      if (word.length > LONGEST_CACHED) return split(word);
      let pieces = cache.get(word);
      if (!pieces) {
        if (cache.size === CACHED_WORDS) cache.clear();
        cache.set(word, (pieces = split(word)));
      }
      return pieces;
    },
  };
}
