import { sum } from '../../base/lists.ts';
import { cutAt } from '../tokens/steps/clitics.ts';
import type { TokenStep } from '../tokens/steps/step.ts';
import { usualStyle } from '../writing/surfaces.ts';
import type { Language } from './language.ts';
import { arabicNumbers } from './numbers/arabic.ts';

const DIACRITICS_AND_TATWEEL = /[\u064b-\u065f\u0670\u0640]/g;
/** Plain text still writes fathatan, as in شكراً. */
const OPTIONAL_MARKS = /[\u064c-\u0652\u0670\u0640]/g;
/** The mark goes on the alef or before it. */
const FATHATAN_ENDING = /(?:\u0627\u064b|\u064b\u0627)$/;

/** Conjunctions, prepositions and an era's letter are written without a space: و20, بـ10, 1990م. */
const BESIDE_NUMBER = /(?<=[\u0621-\u0652])(?=\d)|(?<=\d)(?=[\u0621-\u064a])/;

const freeNumbers: TokenStep = (tokens) =>
  tokens.flatMap((token) => (BESIDE_NUMBER.test(token.text) ? cutAt(token, BESIDE_NUMBER) : token));

const dropDiacritics: TokenStep = (tokens) => {
  for (const token of tokens) token.text = token.text.replace(DIACRITICS_AND_TATWEEL, '') || token.text;
  return tokens;
};

export const language: Partial<Language> = {
  convert: (text) => text.replace(/[آأإٱ]/g, 'ا'),
  steps: [freeNumbers, dropDiacritics],
  readNumbers: arabicNumbers,
  unifySurfaces(forms) {
    const { surfaces, counts } = forms;
    const plain = surfaces.map((surface) => surface.replace(OPTIONAL_MARKS, '') || surface);
    const vowelled = sum(counts.filter((_, form) => plain[form] !== surfaces[form]));
    if (2 * vowelled > sum(counts)) return surfaces;
    const ending = usualStyle(forms, (surface) => FATHATAN_ENDING.exec(surface)?.[0]);
    return ending ? plain.map((surface) => surface.replace(FATHATAN_ENDING, ending)) : plain;
  },
};
