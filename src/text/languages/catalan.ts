import { joinAbbreviations } from '../steps/abbreviations.ts';
import { splitClitics } from '../steps/clitics.ts';
import type { Language } from './language.ts';

export const language: Partial<Language> = {
  steps: [splitClitics(/(?<=^[dlmnst]')|(?='(?:[lmnst]|ls|ns)$)/i), joinAbbreviations()],
};
