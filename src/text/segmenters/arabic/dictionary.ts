import { sequenceAt, type Sequences, toSequences } from '../../../base/sequences.ts';
import { FIRST_WORD, UNKNOWN, Vocabulary, type VocabularyFields } from '../../vocabulary.ts';
import type { Kind } from './analysis.ts';
import type { AffixTables, Stem } from './lexicon.ts';

/** A morphological dictionary. The vocabulary holds its stems. */
export interface DictionaryFields extends AffixTables, VocabularyFields {
  categories: { category: string; kind: Kind }[];
  /** Sequences: for each stem, in the order of their ids, its indices into `categories`. */
  stemCategories: Int32Array;
  stemCategoryStarts: Int32Array;
}

export interface StemEntry {
  spelling: string;
  category: string;
  kind: Kind;
}

/** A dictionary says nothing of frequency, so its stems start level. */
const LISTED_PRIOR = 1 / 20_000;

export function packDictionary(tables: AffixTables, entries: StemEntry[]): DictionaryFields {
  const [stems, names] = [new Vocabulary(), new Vocabulary()];
  const categories: DictionaryFields['categories'] = [];
  const byStem: number[][] = [];
  for (const { spelling, category, kind } of entries) {
    const index = names.add(category) - FIRST_WORD;
    categories[index] = { category, kind };
    const indices = (byStem[stems.add(spelling) - FIRST_WORD] ??= []);
    if (!indices.includes(index)) indices.push(index);
  }
  const { items, starts } = toSequences(byStem);
  return { ...tables, ...stems.fields(), categories, stemCategories: items, stemCategoryStarts: starts };
}

export function listedStems(dictionary: DictionaryFields): (stem: string) => Stem[] {
  const stems = new Vocabulary(dictionary);
  const entries = dictionary.categories.map((entry) => ({ ...entry, prior: LISTED_PRIOR }));
  const byStem: Sequences = { items: dictionary.stemCategories, starts: dictionary.stemCategoryStarts };
  return (stem) => {
    const id = stems.id(stem);
    return id === UNKNOWN ? [] : Array.from(sequenceAt(byStem, id - FIRST_WORD), (index) => entries[index]);
  };
}
