/** A translation as words and the gaps between them, which typography may change. */
import type { LineStyle, Range, Token } from '../../tokens/token.ts';

export interface RawPair {
  source: string;
  target: string;
}

export interface SetWord {
  /** What stands between it and the word before. */
  gap: string;
  text: string;
  /** What closes it, and is no part of it. */
  after?: string;
  /** It was taken from the source, whose letters it keeps. */
  isCopy: boolean;
  /** A placeholder or a kept span. */
  isKept: boolean;
  affix?: Token['affix'];
  /** It is the first of those that translate one sentence. */
  isFirst: boolean;
  /** It is the first of those that translate a label inside a sentence. */
  opensLabel?: boolean;
  /** That of the source's sentence. */
  style?: LineStyle;
}

export interface Written {
  text: string;
  ranges: Range[];
}

/** A rule changes words in place. One whose text it empties is gone. */
export type TypographyRule = (words: SetWord[], source: string) => void;

export type WordTraits = Omit<SetWord, 'gap' | 'text'>;

/** `traits` and `ranges` go by word. */
export function typeset(
  { text, ranges }: Written,
  traits: readonly WordTraits[],
  source: string,
  rules: readonly TypographyRule[],
): Written {
  const words = ranges.map(([start, end], at): SetWord => ({
    ...traits[at],
    gap: text.slice(ranges[at - 1]?.[1] ?? 0, start),
    text: text.slice(start, end),
  }));
  for (const rule of rules)
    rule(
      words.filter((word) => word.text !== ''),
      source,
    );
  const set: Written = { text: '', ranges: [] };
  for (const word of words) {
    const start = set.text.length + word.gap.length;
    set.ranges.push([start, start + word.text.length]);
    set.text += word.gap + word.text + (word.after ?? '');
  }
  return { text: set.text + text.slice(ranges.at(-1)?.[1]), ranges: set.ranges };
}

/** Takes a mark out, and leaves `gap` between its neighbours. */
export function removeMark(words: readonly SetWord[], at: number, gap: string): void {
  Object.assign(words[at], { gap: '', text: '' });
  if (at + 1 < words.length) words[at + 1].gap = at === 0 ? '' : gap;
}

/** Counts what each context shows, for or against a habit. */
export class Votes {
  private readonly leads = new Map<string, number>();

  add(context: string, isFor: boolean): void {
    this.leads.set(context, (this.leads.get(context) ?? 0) + (isFor ? 1 : -1));
  }

  /** The contexts where the habit leads by at least `margin`. */
  won(margin = 1): string[] {
    return [...this.leads].filter(([, lead]) => lead >= margin).map(([context]) => context);
  }
}
