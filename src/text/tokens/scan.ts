/** Cuts normalised text into words, numbers, addresses and marks, by rules that suit any script. */
import { lazy } from '../../base/lazy.ts';
import { UNSPACED } from '../characters.ts';
import type { Token } from './token.ts';

/** Cuts a short text into pieces that together have its length. */
export type WordBreaker = (text: string) => string[];

const raw = String.raw;
const SPACED = raw`[[\p{L}\p{Nd}\p{Nl}]--${UNSPACED}]`;
const ATTACHED = raw`\p{M}\u200c\u200d`;
const INSIDE_WORD = [
  raw`['‘’´](?=\p{L})`,
  raw`(?<=\p{Nd})[.,:٫٬](?=\p{Nd})`,
  raw`\.(?=\p{Ll})`, // e.g, example.org
  raw`(?<=(?<![\p{L}\p{M}\p{N}])\p{L}h?)\.(?=\p{L}(?![\p{L}\p{M}]))`, // U.S, z.B, Ph.D
  raw`(?<=\p{Lu})&(?=\p{Lu})`,
  raw`(?<=[lL])·(?=[lL])`, // Catalan
  raw`(?<=\p{sc=Hebrew})["״׳](?=\p{sc=Hebrew})`,
  '_+',
].join('|');
/** It may follow a sign, as in `min=-1`. Japanese has no space before it, but a particle. */
const MINUS = raw`(?<![^ \(\[\{=<>≤≥“„«「\p{sc=Hiragana}])[\-−](?=\p{Nd})`;
const RUN = raw`${SPACED}[${SPACED}${ATTACHED}]*`;
const WORD = raw`(?:${MINUS})?${RUN}(?:(?:${INSIDE_WORD})${RUN})*`;
const MODIFIERS = raw`[${ATTACHED}\p{Emoji_Modifier}\u{e0020}-\u{e007f}]*`;
const MARK = raw`(?:\.{2,}|-{2,}|—{2,}|\p{RI}{2}|[^ ])${MODIFIERS}(?:(?<=\u200d)\p{Extended_Pictographic}${MODIFIERS})*`;
const POSSESSIVE_AFTER_MARK = raw`(?<=[.\)\]\ufffc])['’]s(?![\p{L}\p{N}])`;
const PLAIN_WORD = '[A-Za-z]+(?![^ ])';
const ORDINARY = raw`${PLAIN_WORD}|(${UNSPACED}[${UNSPACED}${ATTACHED}]*)|${WORD}|${POSSESSIVE_AFTER_MARK}|${MARK}`;

const URL_PART = raw`[${SPACED}\p{M}\-_~\/#@$&*+=%]`;
const URL = raw`(?:[A-Za-z]{2,8}://|www\.)(?:[.,:;!?']{0,3}(?:${URL_PART}|\(${URL_PART}{1,100}\)))+`;
const EMAIL = raw`${SPACED}[${SPACED}._+\-]{0,63}@[${SPACED}\-]{1,63}(?:\.[${SPACED}\-]{1,63})+`;
/** The source of a pattern, for the `v` flag. */
export const ADDRESS = `${URL}|${EMAIL}`;

const TOKEN = new RegExp(ORDINARY, 'gv');
const tokenOrAddress = lazy(() => new RegExp(`${ADDRESS}|${ORDINARY}`, 'gv'));
const MAY_HOLD_ADDRESS = /@|:\/\/|www\./;
const CONTINUES_CHARACTER = new RegExp(`^[${ATTACHED}]`, 'v');
/** Dictionary segmenters are slow on long input, so they get it in parts, cut at a pause where there is one. */
const PART = /[^]{1,400}(?:$|[ 。、,!?])|[^]{1,400}/gu;

function wordEnds(text: string, segment: WordBreaker): Uint8Array {
  const ends = new Uint8Array(text.length + 1);
  for (const part of text.matchAll(PART)) {
    let end = part.index;
    for (const piece of segment(part[0])) {
      if (!CONTINUES_CHARACTER.test(piece)) ends[end] = 1;
      end += piece.length;
    }
  }
  return ends;
}

/** `segment` sees whole sentences, for context, but cuts only runs of the scripts that have no spaces. */
export function scan(text: string, segment: WordBreaker): Token[] {
  const pattern = MAY_HOLD_ADDRESS.test(text) ? tokenOrAddress() : TOKEN;
  const tokens: Token[] = [];
  let ends: Uint8Array | undefined;
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const end = pattern.lastIndex;
    let start = match.index;
    if (match[1]) {
      ends ??= wordEnds(text, segment);
      for (let at = start + 1; at < end; at++) {
        if (!ends[at]) continue;
        tokens.push({ text: text.slice(start, at), start, end: at });
        start = at;
      }
    }
    tokens.push({ text: text.slice(start, end), start, end });
  }
  return tokens;
}
