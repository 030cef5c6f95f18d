/** Character classes, as source text for regular expressions with the `v` flag. */

/** Letters of the scripts that put no spaces between words. */
export const UNSPACED = String.raw`[[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]&&[\p{L}\p{Nl}]]`;

/** Hints for layout that are no part of a word: soft hyphen, direction marks, word joiner, byte-order mark. */
export const INVISIBLE = String.raw`[\u00ad\u061c\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]`;

export const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u;

/** A letter, its accent or a digit, of a script that puts spaces between words. */
export const SPACED_LETTER = new RegExp(String.raw`[[\p{L}\p{M}\p{N}]--${UNSPACED}]`, 'v');

/** Two characters that a line break parts without standing for a space. */
export const NO_SPACE_BETWEEN: RegExp = new RegExp(`^[${UNSPACED}、。，]{2}$`, 'v');
