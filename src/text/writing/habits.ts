/** What the training pairs show as they were written, and their tokens do not. It is stored as JSON. */
import { learnNotation, type Notation } from '../frame/notation.ts';
import { learnStandIns, type StandIns } from '../frame/stand-ins.ts';
import { type KeyStyle, learnKeyStyle } from '../frame/stored-keys.ts';
import { learnQuotes, type QuotePair } from './quotes.ts';
import { learnTypography, type Typography } from './typography/index.ts';

export interface Habits {
  /** Where the corpus shows them clearly. `settleNotation` adds what `Intl` knows. */
  notation: { source?: Notation; target?: Notation };
  /** The target's quotation marks, and those that go inside them. */
  quotes?: QuotePair[];
  standIns: StandIns;
  /** The words that the source's sentences often start with. */
  openers: string[];
  /** How the target marks accelerators, if it has any. */
  keys?: KeyStyle;
  typography: Typography;
}

/** Habits show in this many pairs. An older model learns them each time that it is loaded. */
export const HABIT_SAMPLE = 30_000;

function learnOpeners(lines: readonly string[]): string[] {
  const [once, often] = [new Set<string>(), new Set<string>()];
  for (const line of lines) {
    const word = /^\p{Lu}\p{Ll}+(?!\p{L})/u.exec(line)?.[0];
    if (word) (once.has(word) ? often : once).add(word);
  }
  return [...often];
}

export function learnHabits(pairs: readonly { source: string; target: string }[]): Habits {
  const [sources, targets] = [pairs.map(({ source }) => source), pairs.map(({ target }) => target)];
  return {
    notation: { source: learnNotation(sources), target: learnNotation(targets) },
    quotes: learnQuotes(targets),
    keys: learnKeyStyle(pairs),
    standIns: learnStandIns(pairs),
    openers: learnOpeners(sources),
    typography: learnTypography(pairs),
  };
}
