/** Character classes, as source text for regular expressions with the `v` flag. */

/** Thai and Lao; Myanmar; Khmer; Han and kana. V8 is slow to look up scripts by name, and many patterns hold these. */
const UNSPACED_BLOCKS = [
  String.raw`\u0e00-\u0eff`,
  String.raw`\u1000-\u109f\ua9e0-\ua9ff\uaa60-\uaa7f`,
  String.raw`\u1780-\u17ff`,
  String.raw`\u3005-\u30ff\u31f0-\u9fff\uf900-\ufaff\uff66-\uff9f\u{16fe3}-\u{16fff}\u{1aff0}-\u{1b16f}\u{20000}-\u{3cfff}`,
].join('');

/** Letters of the scripts that put no spaces between words. */
export const UNSPACED = String.raw`[[${UNSPACED_BLOCKS}]&&[\p{L}\p{Nl}]]`;

/** Hints for layout that are no part of a word: soft hyphen, direction marks, word joiner, byte-order mark. */
export const INVISIBLE = String.raw`[\u00ad\u061c\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]`;

export const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u;

/** A letter, its accent or a digit, of a script that puts spaces between words. */
export const SPACED_LETTER = new RegExp(String.raw`[[\p{L}\p{M}\p{N}]--${UNSPACED}]`, 'v');

/** Two characters that a line break parts without standing for a space. */
export const NO_SPACE_BETWEEN: RegExp = new RegExp(`^[${UNSPACED}、。，]{2}$`, 'v');
