import type { TokenStep } from './step.ts';

/** A non-joiner after a letter is part of Persian spelling, and stays. */
const JOINERS = /\u200d|(?<=\p{M})\u200c/gu;

/** In Indic scripts a joiner chooses how a cluster is drawn, and the word is the same without it. */
export const dropJoiners: TokenStep = (tokens, text) => {
  if (text.search(JOINERS) < 0) return tokens;
  for (const token of tokens) if (/^\p{L}/u.test(token.text)) token.text = token.text.replace(JOINERS, '');
  return tokens;
};
