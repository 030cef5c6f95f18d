import { joinAbbreviations } from '../tokens/steps/abbreviations.ts';
import { splitClitics } from '../tokens/steps/clitics.ts';
import type { Language } from './language.ts';

export const language: Partial<Language> = {
  // An apostrophe sets a name's endings apart: Ankara'da.
  steps: [splitClitics(/(?=')/), joinAbbreviations('Doç Av Sn vb bkz')],
};
