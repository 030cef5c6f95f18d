import type { Token } from '../token.ts';

/** Splits, joins or respells tokens, perhaps in place. Their ranges lie in `text`, the normalised line. */
export type TokenStep = (tokens: Token[], text: string) => Token[];
