import type { Analysis } from './analysis.ts';
import { type DictionaryFields, listedStems } from './dictionary.ts';
import { functionWord } from './function-words.ts';
import { grammar } from './grammar.ts';
import { analyser } from './lexicon.ts';
import { guessStems, namePrior } from './patterns.ts';

export interface Reading extends Analysis {
  /** It takes the last letter for a slip. */
  respelt?: boolean;
}

/** Last letters that writers confuse, and the letter meant. */
const SLIPS: Partial<Record<string, string>> = { ى: 'ي', ي: 'ى', ه: 'ة' };

function asName(word: string): Analysis {
  const affixes = { proclitics: '', prefix: '', ending: '', pronoun: '' };
  return { kind: 'name', ...affixes, stem: word, stemStart: 0, stemEnd: word.length, prior: namePrior(word) };
}

/** All that a word may be, and never nothing: a function word, or what the dictionary or else the grammar allows. */
export function reader(dictionary?: DictionaryFields): (word: string) => Reading[] {
  const guess = analyser(grammar(), guessStems);
  const lookUp = dictionary && analyser(dictionary, listedStems(dictionary));
  return (word) => {
    const slip = SLIPS[word.slice(-1)];
    const meant = slip && word.slice(0, -1) + slip;
    const closed = functionWord(word) ?? (meant && slip === 'ي' ? functionWord(meant) : undefined);
    if (closed) return [closed];
    const readWith = (analyse: (word: string) => Analysis[]): Reading[] => [
      ...analyse(word),
      ...(meant ? analyse(meant) : []).map((analysis) => ({ ...analysis, respelt: true })),
    ];
    const listed = lookUp ? readWith(lookUp) : [];
    const readings = listed.length > 0 ? listed : readWith(guess);
    const hasName = readings.some(({ kind, stem }) => kind === 'name' && stem === word);
    return hasName ? readings : [...readings, asName(word)];
  };
}
