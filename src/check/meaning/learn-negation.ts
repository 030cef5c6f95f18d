/** Finds each side's negations: the fewest words and affixes that account for those of the other side. */
import { NEGATION_SEEDS } from './negation-seeds.ts';
import { affixesOf, type Cue, Negation, type NegationCues } from './negation.ts';
import { type BySide, bySide, hasLetters, OTHER_SIDE, type SenseWord, type SideName } from './words.ts';

type Sentences = readonly (readonly SenseWord[])[];

/** The sentences that hold each word, or each affix. */
type Index = Map<string, number[]>;

/** A cue needs this share of its sentences to speak for it, counting `doubt` imagined ones that do not. */
interface Standard {
  share: number;
  doubt: number;
}

const SURE_WORD = { share: 0.8, doubt: 3 };
const SURE_AFFIX = { share: 0.75, doubt: 8 };
const POSSIBLE_WORD = { share: 0.25, doubt: 3 };
const POSSIBLE_AFFIX = { share: 0.3, doubt: 15 };
const PREFIX = { share: 0.04, doubt: 60 };
const IDIOM = { share: 0.3, doubt: 5 };
const OTHER_SENSE = { share: 0.35, doubt: 6 };

function indexOf(sentences: Sentences, formsOf: (word: SenseWord) => string[]): Index {
  const index: Index = new Map();
  const listsOf = new Map<SenseWord, number[][]>();
  const listOf = (form: string): number[] => index.get(form) ?? (index.set(form, []).get(form) as number[]);
  sentences.forEach((words, sentence) => {
    for (const word of words) {
      if (!listsOf.has(word)) listsOf.set(word, formsOf(word).map(listOf));
      for (const list of listsOf.get(word) ?? []) if (list.at(-1) !== sentence) list.push(sentence);
    }
  });
  return index;
}

/**
 * The forms that foretell `isWanted`, the most telling first. Each closes its sentences to those that follow,
 * so a word that merely keeps company with a negation (konnte) is not taken for one.
 */
function cover(index: Index, isWanted: boolean[], isOpen: boolean[], { share, doubt }: Standard): string[] {
  const meritOf = (sentences: number[]): number =>
    sentences.reduce(
      (merit, at) => (isOpen[at] ? merit + Number(isWanted[at]) - share : merit),
      -share * doubt,
    );
  const ranked = Array.from(index, ([form, sentences]) => ({ form, sentences, merit: meritOf(sentences) }))
    .filter(({ merit }) => merit > 0)
    .sort((a, b) => b.merit - a.merit);
  const chosen: string[] = [];
  for (const { form, sentences } of ranked) {
    if (meritOf(sentences) <= 0) continue;
    chosen.push(form);
    for (const at of sentences) isOpen[at] = false;
  }
  return chosen;
}

/** Finds nothing unless one of the languages has seeds. */
export function learnNegation(corpus: BySide<Sentences>, languages: BySide<string>): BySide<NegationCues> {
  const words = bySide((side) => indexOf(corpus[side], (word) => (hasLetters(word) ? [word.letters] : [])));
  const affixes = bySide((side) => indexOf(corpus[side], affixesOf));
  const prefixes = bySide((side) => indexOf(corpus[side], ({ prefix }) => (prefix ? [prefix] : [])));
  const seeds = bySide((side) => NEGATION_SEEDS[languages[side]]?.split(' ') ?? []);
  const cues = bySide((side): NegationCues => ({
    sure: seeds[side],
    possible: [],
    prefixes: [],
    idioms: [],
  }));
  const sentencesWith = (side: SideName, ...wanted: Cue[]): boolean[] => {
    const negation = new Negation(cues[side]);
    return corpus[side].map((sentence) => wanted.some((cue) => negation.has(cue, sentence)));
  };

  const first = seeds.source.length >= seeds.target.length ? 'target' : 'source';
  for (const side of [first, OTHER_SIDE[first], first] as const) {
    const isNegated = sentencesWith(OTHER_SIDE[side], 'sure');
    cues[side] = { sure: seeds[side], possible: [], prefixes: [], idioms: [] };
    const isOpen = sentencesWith(side, 'sure').map((isSeeded) => !isSeeded);
    const find = (index: Index, standard: Standard): string[] => cover(index, isNegated, isOpen, standard);
    const sure = [...seeds[side], ...find(words[side], SURE_WORD), ...find(affixes[side], SURE_AFFIX)];
    const ownPrefixes = find(prefixes[side], PREFIX);
    const possible = [...find(words[side], POSSIBLE_WORD), ...find(affixes[side], POSSIBLE_AFFIX)];
    cues[side] = { sure, possible, prefixes: ownPrefixes, idioms: [] };
  }
  const isPlain = bySide((side) => sentencesWith(side, 'sure', 'possible').map((isNegated) => !isNegated));
  for (const side of ['source', 'target'] as const)
    cues[side].idioms = cover(words[side], isPlain[OTHER_SIDE[side]], sentencesWith(side, 'sure'), IDIOM);
  return bySide((side) => {
    const other = OTHER_SIDE[side];
    const hasIdiom = sentencesWith(other, 'idioms');
    // A negation may be spelt like another word, whose translation then stands for it: Arabic لم is also "why".
    const senses = cues[other].sure.flatMap((negation) => {
      const isOpen = hasIdiom.map(() => false);
      for (const at of words[other].get(negation) ?? []) isOpen[at] = !hasIdiom[at];
      return cover(words[side], isPlain[side], isOpen, OTHER_SENSE);
    });
    return { ...cues[side], possible: [...cues[side].possible, ...senses] };
  });
}
