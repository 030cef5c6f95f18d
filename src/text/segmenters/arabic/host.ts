import type { Counts } from '../counts.ts';
import { type Clitics, sameClitics } from './clitics.ts';
import { functionWord } from './function-words.ts';
import { ARTICLE, freeSpelling } from './letters.ts';

/** The spellings that the rest of a word may have when it stands alone, the likeliest first. */
function spellings(host: string, { proclitics, pronoun }: Clitics): string[] {
  if (!pronoun)
    return proclitics.endsWith('ل') && host.startsWith('ل') ? [`ا${host}`, ARTICLE + host, host] : [host];
  if (host.endsWith('ت')) return [`${host.slice(0, -1)}ة`, host];
  if (host.endsWith('تمو')) return [host.slice(0, -1)];
  if (host.endsWith('و')) return [host, `${host}ا`];
  const free = freeSpelling(host);
  return free ? [host, free] : [host];
}

/** What is left of a word without its clitics, in the spelling that the corpus has most: زوجت+ه gives زوجة. */
export function restoreHost(word: string, clitics: Clitics, words: Counts): string {
  const closed = functionWord(word);
  if (closed && sameClitics(closed, clitics)) return closed.stem;
  const host = word.slice(clitics.proclitics.length, word.length - clitics.pronoun.length);
  const evidence = (spelling: string): number =>
    words.of(spelling) + (clitics.pronoun ? words.of(ARTICLE + spelling) : 0);
  return spellings(host, clitics).reduce((best, other) => (evidence(other) > evidence(best) ? other : best));
}
