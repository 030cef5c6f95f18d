import type { Token } from '../token.ts';
import type { TokenStep } from './step.ts';

const INTERNATIONAL = 'Dr Dra Prof Mr Mrs Ms Mme Mlle Sr Sra Jr St etc vs';
const DOTTED = /^(?:\p{L}{1,2}\.)+\p{L}$/u;
const INITIAL = /^(?!I)\p{Lu}$/u;

/**
 * Gives abbreviations their full stop. The lists are separated by spaces; those `beforeNumbers` are also
 * ordinary words. At the end of a line the stop is the sentence's, except in the likes of U.S.
 */
export function joinAbbreviations(always = '', beforeNumbers = ''): TokenStep {
  const listed = new Set(`${INTERNATIONAL} ${always}`.trim().split(' '));
  const numbering = new Set(beforeNumbers.split(' '));
  const isAbbreviation = (word: string, next?: Token): boolean => {
    if (word.includes('.')) return word.length < 20 && DOTTED.test(word);
    if (!next) return false;
    const lower = word.toLowerCase();
    if (listed.has(word) || listed.has(lower)) return true;
    return INITIAL.test(word) ? /^[\p{L},]/u.test(next.text) : numbering.has(lower) && /^\d/.test(next.text);
  };
  return (tokens) => {
    let kept = 0;
    for (let at = 0; at < tokens.length; at++) {
      const token = tokens[at];
      const word = token.text === '.' && kept > 0 ? tokens[kept - 1] : undefined;
      if (word?.end === token.start && isAbbreviation(word.text, tokens.at(at + 1))) {
        word.text += '.';
        word.end = token.end;
      } else {
        tokens[kept++] = token;
      }
    }
    tokens.length = kept;
    return tokens;
  };
}
