import { joinAbbreviations } from '../tokens/steps/abbreviations.ts';
import { splitClitics } from '../tokens/steps/clitics.ts';
import type { Language } from './language.ts';

export const language: Partial<Language> = {
  steps: [splitClitics(/(?<=^[dlmnst]')|(?='(?:[lmnst]|ls|ns)$)/i), joinAbbreviations()],
};
