import { joinAbbreviations } from '../tokens/steps/abbreviations.ts';
import { splitClitics } from '../tokens/steps/clitics.ts';
import type { Language } from './language.ts';

export const language: Partial<Language> = {
  steps: [
    splitClitics(/(?<=(?:^|')(?:[cdjlmnst]|(?:jus|lors|puis|quoi)?qu)')/i),
    joinAbbreviations('MM Mgr cf av apr env', 'art p vol chap fig'),
  ],
};
