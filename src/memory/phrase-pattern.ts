import { INVISIBLE } from '../text/characters.ts';
import { segmentKey } from './pairs.ts';

/** Characters that a model reads as one. */
const ALIKE = ["'’‘ʼ", '"“”„«»', 'اآأإٱ', '-‐‑'];
/** What it reads past: an accelerator's marker, Arabic's vowels and stretching, and hints for layout. */
const UNREAD = String.raw`[_&~\u064b-\u065f\u0670\u0640${INVISIBLE.slice(1)}`;
const IS_UNREAD = new RegExp(UNREAD, 'u');

/** A longer phrase is known by its start, since a pattern has a limit of size. */
const LONGEST_PATTERN = 300;

const escape = (character: string): string => `\\u{${character.codePointAt(0)?.toString(16)}}`;

/** Full-width letters and digits are read as plain ones. */
function spellingsOf(character: string): string[] {
  const plain = character.normalize('NFKC');
  const wide = /^[!-~]$/.test(plain) ? [plain, String.fromCharCode(plain.charCodeAt(0) + 0xfee0)] : [];
  return [...(ALIKE.find((group) => group.includes(character)) ?? character), ...wide];
}

/** Finds a phrase however a corpus writes it, but not inside a word of a script that has case. */
export function phrasePattern(phrase: string): RegExp {
  const text = segmentKey(phrase);
  const characters = [...text].slice(0, LONGEST_PATTERN);
  const read = characters.filter((character) => character === ' ' || !IS_UNREAD.test(character));
  const isAllUnread = read.every((character) => character === ' ');
  const body = (isAllUnread ? characters : read)
    .map((character) =>
      character === ' ' ? String.raw`\s*` : `[${spellingsOf(character).map(escape).join('')}]`,
    )
    .join(`${UNREAD}{0,3}`);
  const [before, after] = [
    /^\p{LC}/u.test(text) ? '(?<!\\p{LC})' : '',
    /\p{LC}$/u.test(text) && text.length <= LONGEST_PATTERN ? '(?!\\p{LC})' : '',
  ];
  return new RegExp(before + body + after, 'iu');
}
