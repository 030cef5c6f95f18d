/** Number words in languages that put spaces between words and count in thousands. */
import type { TokenStep } from '../../tokens/steps/step.ts';
import type { Token } from '../../tokens/token.ts';

/** A run of number words and a few words on each side, with a space between all tokens. */
export interface Run {
  before: string;
  words: string;
  after: string;
}

export interface NumberWords {
  /** What a word is made of, such as 2, 100, 20 and 5; nothing unless it is a number word. In lower case. */
  parts(word: string, next: string): number[] | undefined;
  /** The parts of a whole run, where they are not just those of its words in order. */
  arrange?(words: string[]): number[];
  /** Whether a run goes on across the token at `at`, which lies between two number words. */
  links(tokens: readonly Token[], at: number): boolean;
  /** Whether a well-formed run might mean something else, or be part of a larger number. */
  isDoubtful(run: Run): boolean;
}

const CONTEXT_WORDS = 4;

/** The value of the parts if, all together, they are one well-formed number. */
function evaluate(parts: readonly number[]): number | undefined {
  if (parts.length === 1 && parts[0] === 0) return 0;
  let at = 0;
  const take = (least: number, most: number): number =>
    parts[at] >= least && parts[at] <= most ? parts[at++] : 0;
  const belowHundred = (): number => {
    const tens = take(20, 90);
    return tens + take(1, tens ? 9 : 19);
  };
  let total = 0;
  let lastScale = Infinity;
  while (at < parts.length) {
    let group = belowHundred();
    if (group === 0) return undefined;
    if (take(100, 100)) group = 100 * group + belowHundred();
    const scale = take(1000, Infinity) || 1;
    // Fifteen hundred stands only alone.
    if (group * scale >= lastScale || (group >= 1000 && scale > 1)) return undefined;
    total += group * scale;
    lastScale = scale;
  }
  return total;
}

/** A maximal run becomes one token of digits, or else stays wholly as it is: "nineteen eighty". */
export function runsToDigits(language: NumberWords): TokenStep {
  return (tokens) => {
    const lower = tokens.map(({ text }) => text.toLowerCase());
    const parts = lower.map((word, at) => language.parts(word, lower.at(at + 1) ?? ''));
    const textOf = (start: number, end: number): string =>
      tokens
        .slice(Math.max(0, start), end)
        .map(({ text }) => text)
        .join(' ');
    const read: Token[] = [];
    for (let start = 0, end = 1; start < tokens.length; start = end++) {
      if (!parts[start]) {
        read.push(tokens[start]);
        continue;
      }
      while (parts[end] || (parts[end + 1] && language.links(tokens, end))) end++;
      const value = evaluate(
        language.arrange?.(lower.slice(start, end)) ??
          parts.slice(start, end).flatMap((values) => values ?? []),
      );
      const run = {
        before: textOf(start - CONTEXT_WORDS, start),
        words: textOf(start, end),
        after: textOf(end, end + CONTEXT_WORDS),
      };
      if (value === undefined || language.isDoubtful(run)) {
        for (let at = start; at < end; at++) read.push(tokens[at]);
      } else {
        read.push({ text: String(value), start: tokens[start].start, end: tokens[end - 1].end });
      }
    }
    return read;
  };
}
