import { primaryLanguage } from '../../text/language-code.ts';
import type { ReadOptions } from '../lines.ts';

export interface CorpusOptions extends ReadOptions {
  from: string;
  to: string;
}

/** Line-aligned text. Blank lines keep their places. */
export interface Sides {
  source: string[];
  /** Indexed by reference, then by line; there is at least one reference. */
  targets: string[][];
}

export type Side = 'from' | 'to';

const SAMPLE_LINES = 200;
const SCRIPT_PARTS: Partial<Record<string, string[]>> = {
  Hans: ['Hani'],
  Hant: ['Hani'],
  Jpan: ['Hani', 'Hira', 'Kana'],
  Kore: ['Hani', 'Hang'],
};

/** Up to a few hundred items, evenly spread. */
export function sample<T>(items: readonly T[]): T[] {
  const step = Math.ceil(items.length / SAMPLE_LINES);
  return items.filter((_, index) => index % step === 0);
}

export const isBlank = (text: string): boolean => text.trim() === '';

/** The share of lines that hold a letter of the language's usual script; NaN if that is unknown. */
function shareInScript(lines: readonly string[], language: string): number {
  try {
    const script = new Intl.Locale(primaryLanguage(language)).maximize().script ?? '';
    const letter = new RegExp(
      (SCRIPT_PARTS[script] ?? [script]).map((part) => `\\p{sc=${part}}`).join('|'),
      'u',
    );
    const filled = sample(lines).filter((line) => !isBlank(line));
    return filled.filter((line) => letter.test(line)).length / filled.length;
  } catch {
    return NaN;
  }
}

/** Two unlabelled texts as source and target: in the given order, unless their scripts show the reverse. */
export function orderByScript(first: string[], second: string[], { from, to }: CorpusOptions): Sides {
  const gains = [
    shareInScript(second, from) - shareInScript(first, from),
    shareInScript(first, to) - shareInScript(second, to),
  ];
  const reversed = Math.min(...gains) >= 0 && Math.max(...gains) > 0.5;
  return reversed ? { source: second, targets: [first] } : { source: first, targets: [second] };
}
