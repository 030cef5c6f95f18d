import { basename } from 'node:path';
import { UserError } from '../../base/errors.ts';
import type { LineList, PackedLines } from '../../base/lines.ts';
import type { LabelList } from '../../memory/labels.ts';
import { primaryLanguage } from '../../text/languages/language-code.ts';
import { inputName, type ReadOptions } from '../../io/text-file.ts';

export interface CorpusOptions extends ReadOptions {
  from: string;
  to: string;
  /** Hears what was left out or assumed. */
  note?: (message: string) => void;
  /** Hears how many units of a file were left out, by the reason. */
  onLeftOut?: (counts: Record<string, number>) => void;
  /** Says where each pair stands. `all` also has those that are untranslated or drafts. */
  placed?: 'finished' | 'all';
}

export interface PlacedPair {
  file: string;
  /** In a file without lines, the pair's number. */
  line: number;
  source: string;
  target: string;
}

/** A language as a file names it. */
export interface NamedLanguage {
  code: string;
  isSource: boolean;
}

/** A sound file that is in other languages than those asked for. A folder may hold such files. */
export class OtherLanguagesError extends UserError {}

/** Line-aligned text. Blank lines keep their places. */
export interface Sides<Text = PackedLines> {
  source: Text;
  /** Indexed by reference, then by line; there is at least one reference. */
  targets: Text[];
  /** If the options ask for it, and the pairs are not simply the lines of files. */
  placed?: PlacedPair[];
  /** By line, unless the pairs are simply the lines of files. */
  labels?: LabelList;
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
export function sample<T>(items: { length: number; at(index: number): T | undefined }): T[] {
  const step = Math.max(1, Math.ceil(items.length / SAMPLE_LINES));
  return Array.from({ length: Math.ceil(items.length / step) }, (_, nth) => items.at(nth * step) as T);
}

/** What a model keeps of a file's path. Its folders may tell of people and clients. */
export const fileName = (path: string): string => basename(inputName(path));

export const isBlank = (text: string): boolean => text.trim() === '';

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** The first few items, for a message. */
export function listed(items: Iterable<string>, most = 12): string {
  const all = [...items];
  return new Intl.ListFormat('en-GB').format(
    all.length > most ? [...all.slice(0, most), `${all.length - most} more`] : all,
  );
}

/** The share of lines that hold a letter of the language's usual script; NaN if that is unknown. */
function shareInScript(lines: LineList, language: string): number {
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
export function orderByScript<Text extends LineList>(
  first: Text,
  second: Text,
  { from, to }: CorpusOptions,
): Sides<Text> {
  const gains = [
    shareInScript(second, from) - shareInScript(first, from),
    shareInScript(first, to) - shareInScript(second, to),
  ];
  const reversed = Math.min(...gains) >= 0 && Math.max(...gains) > 0.5;
  return reversed ? { source: second, targets: [first] } : { source: first, targets: [second] };
}
