import { italianNumbers } from './numbers/italian.ts';
import { joinAbbreviations } from '../tokens/steps/abbreviations.ts';
import { splitClitics } from '../tokens/steps/clitics.ts';
import type { Language } from './language.ts';

export const language: Partial<Language> = {
  steps: [
    // Only a vowel or an h causes elision, which leaves O'Brien and McDonald's whole.
    splitClitics(/(?<=')(?=[aeiouhàèéìòù])/i),
    joinAbbreviations(
      'sig sigg dott prof avv ing arch geom rag on mons egr gent spett ecc cfr',
      'n art pag p cap vol fig tel',
    ),
  ],
  readNumbers: italianNumbers,
};
