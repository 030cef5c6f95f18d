import { englishNumbers } from './numbers/english.ts';
import { joinAbbreviations } from '../tokens/steps/abbreviations.ts';
import { splitClitics } from '../tokens/steps/clitics.ts';
import { joinCompoundNumbers } from '../tokens/steps/web1t.ts';
import type { Language } from './language.ts';

export const language: Partial<Language> = {
  steps: [
    splitClitics(/(?=(?:n't|'(?:s|m|d|re|ve|ll))(?:'|$))/i),
    joinAbbreviations(
      'mr mrs dr prof Messrs Rev Hon Gen Col Capt Lt Sgt Gov Sen Rep Mt Ave Blvd Rd Inc Ltd Co Corp Bros Dept ' +
        'approx cf viz v Jan Feb Aug Sept Oct Nov Dec',
      'no nos vol fig p pp art ch sec ca c mar apr jun jul sep',
    ),
  ],
  web1tSteps: [joinCompoundNumbers],
  readNumbers: englishNumbers,
};
