import { type Piece, whole } from './segmenter.ts';

const CHARACTER = String.raw`[[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}]&&[\p{L}\p{Nl}]]`;
const PIECE = new RegExp(String.raw`${CHARACTER}\p{M}*|[^${CHARACTER}]+`, 'gv');

/** Characters are unmarked, so each shares its entry with the word that it spells alone. */
export function splitCharacters(word: string): Piece[] {
  const pieces = Array.from(word.matchAll(PIECE), ({ 0: text, index }) => ({
    text,
    start: index,
    end: index + text.length,
  }));
  return pieces.length > 1 ? pieces : whole(word);
}
