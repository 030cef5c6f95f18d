/** A rule learnt from `PDF-Dateien` must not give `3-Dateien`, nor leave a hyphen that joins nothing. */
import { removeMark, type SetWord, type TypographyRule, Votes } from './typeset.ts';

/** What the corpus mostly joins by a hyphen: `0 bit` for any number before Bit, `% datei` for a placeholder. */
export type Hyphens = string[];

const NUMBER = String.raw`(?:\d+|%[\d$.']*l*[diuf])`;
const VALUE = String.raw`(?<![\p{L}\p{N}%$])(?:${NUMBER}|%[\d$]*s|\{\w*\})(?![\p{L}\p{N}])`;
const IS_NUMBER = new RegExp(String.raw`^(?:${NUMBER}|[\d.,]+)$`);
const WITH_WORDS = new RegExp(
  String.raw`(?:(?<!\p{L})(\p{L}+)([ \-]))?(${VALUE})(?=(?:([ \-])(\p{L}+))?)`,
  'gu',
);

const kindOf = (value: string): string => (IS_NUMBER.test(value) ? '0' : '%');

export function learnHyphens(targets: readonly string[]): Hyphens {
  const votes = new Votes();
  for (const line of targets.filter((target) => /[\d%{]/.test(target))) {
    for (const [, before, left, value, right, after] of line.matchAll(WITH_WORDS)) {
      if (before) votes.add(`${before.toLowerCase()} ${kindOf(value)}`, left === '-');
      if (after) votes.add(`${kindOf(value)} ${after.toLowerCase()}`, right === '-');
    }
  }
  return votes.won();
}

const isValue = ({ text, isKept }: SetWord): boolean => isKept || /^\d[\d.,]*$/.test(text);
const isWord = (word: SetWord): boolean => !isValue(word) && /^\p{L}/u.test(word.text);
const keyOf = (word: SetWord): string => (isValue(word) ? kindOf(word.text) : word.text.toLowerCase());

/** A hyphen of the source's that is not between two words, as in `--help` or `Ein- und`, may come out anywhere. */
const LOOSE_HYPHEN = /(?<![\p{L}\p{N}])\p{Pd}|\p{Pd}(?![\p{L}\p{N}])/u;

export function hyphens(learnt: Hyphens): TypographyRule {
  const joined = new Set(learnt);
  return (words, source) =>
    words.forEach((word, at) => {
      if (word.text !== '-' || word.isKept) return;
      const [left, right] = [words[at - 1] as SetWord | undefined, words.at(at + 1)];
      if (word.gap !== '' && right?.gap !== '') return;
      if (
        !left ||
        !right ||
        /^(?:[.:;?!](?!\p{L})|\p{Pe})/u.test(right.text) ||
        /^[.,:;?!\p{Ps}-]$/u.test(left.text)
      ) {
        if (!LOOSE_HYPHEN.test(source))
          removeMark(words, at, right && isWord(right) && !/\p{Ps}/u.test(left?.text ?? '') ? ' ' : '');
        return;
      }
      const value = [left, right].find(isValue);
      if (!value || ![left, right].some(isWord)) return;
      const isSources = source.includes(`${value.text}-`) || source.includes(`-${value.text}`);
      if (!isSources && !joined.has(`${keyOf(left)} ${keyOf(right)}`)) removeMark(words, at, ' ');
    });
}

/** A hyphen would become part of an address, a path or an option. */
const takesAffix = ({ text, isKept }: SetWord): boolean =>
  (isKept ? /^[%{]/ : /^[\p{L}\p{N}](?:.*[\p{L}\p{M}\p{N}%])?$/u).test(text);

/** An affix clings by a hyphen to a term, a number or a copied word, which so stays as it is: `ku-20`. */
export const loneAffixes: TypographyRule = (words) =>
  words.forEach((word, at) => {
    const [host, after] = word.affix === 'prefix' ? [words[at + 1], words[at + 1]] : [words[at - 1], word];
    if (word.affix && host && takesAffix(host) && !after.isFirst) after.gap = '-';
  });
