/** The records of a correction log, and the corrections that hold once its lines are replayed. */
import { z } from 'zod';
import { primaryLanguage } from '../../text/languages/language-code.ts';
import { pairKey, type StoredPair } from '../pairs.ts';

export const CORRECTIONS_FILE = 'corrections.jsonl';

/** DEL stands for each byte of a text that was taken back. JSON allows it, and nobody types it. */
export const RUBBED_OUT = '\x7f';
const IS_RUBBED_OUT = new RegExp(`^${RUBBED_OUT}*$`);
const BAD_BYTES = new RegExp(`(?<![${RUBBED_OUT}\ufffd])\ufffd+(?![${RUBBED_OUT}\ufffd])`);

/** Whether a decoded line had any, other than those of a character that was half rubbed out when the power failed. */
export const showsBadBytes = (line: string): boolean => BAD_BYTES.test(line);

export const damagedLine = (file: string, line: number): string =>
  `${file}, line ${line}: cut short, damaged or not UTF-8, and left out`;

export interface Languages {
  from: string;
  to: string;
}

export interface Correction extends StoredPair {
  /** Its place among all that were ever added, from 1. */
  number: number;
  /** The same for those added together. */
  batch: number;
  time: string;
}

const text = z.string().regex(/\S/);
const pairs = z.array(z.tuple([text, text]));
const label = z.object({
  file: z.string().optional(),
  context: z.string().optional(),
  count: z.int().min(0).optional(),
  laidOut: z.object({ source: text, target: text }).optional(),
});
/** Releases up to 0.2.0 wrote no `id`, `first`, `labels` or `keys`, and struck nothing out. */
const batchSchema = z.object({
  time: z.string(),
  id: z.string().optional(),
  /** The first pair's number, unless another writer took that first. */
  first: z.int().optional(),
  from: z.string(),
  to: z.string(),
});
const additionSchema = z.union([
  batchSchema.extend({ pairs, labels: z.array(label).optional() }),
  batchSchema.extend({ struck: pairs }),
]);
/** A number can shift when a line is lost. A key cannot. */
const undoingSchema = z.object({ undo: z.array(z.int()), keys: z.array(z.string()).optional() });
const recordSchema = z.union([additionSchema, undoingSchema]);
export type LogRecord = z.infer<typeof recordSchema>;

export function parseRecord(line: string): LogRecord | undefined {
  try {
    return recordSchema.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}

export interface Entry {
  correction: Correction;
  languages: Languages;
  /** Its record's id or time, and its place in that record. */
  key: string;
  /** Its record's line in the log and its position in that record, from 0. */
  place: [line: number, position: number];
  /** It is no correction, but a pair that is never to be used. */
  isStruck: boolean;
}

const isRubbedOut = ({ source, target, file, context, laidOut }: StoredPair): boolean =>
  [source, target, file, context, laidOut?.source, laidOut?.target].every((one) =>
    IS_RUBBED_OUT.test(one ?? ''),
  );

/** How many pairs a damaged record seems to have held. */
const pairsIn = (remains: string): number =>
  remains.includes('"undo"') && !remains.includes('"pairs"')
    ? 0
    : remains.split(/"\s*\]\s*,\s*\[\s*"/).length;

export class CorrectionHistory {
  /** By number, oldest first. */
  readonly active: Map<number, Entry> = new Map();
  /** Those that were taken back, and whose text is still in the log. */
  readonly withdrawn: Entry[] = [];
  /** Those of the last addition. */
  languages?: Languages;
  /** Whether an undoing without keys came after a damaged line, so that its numbers rest on a guess. */
  hasGuessed = false;
  /** Their keys, which spare a search for each undoing. */
  private readonly rubbedOut = new Set<string>();
  private lastNumber = 0;
  /** Numbers after the last that damaged records seem to have had. */
  private lost = 0;
  private isDamaged = false;
  /** The damaged text since the last blank line, unless a record or the file's start came in between. */
  private remains?: string;

  get nextNumber(): number {
    return this.lastNumber + this.lost + (this.remains ? pairsIn(this.remains) : 0) + 1;
  }

  /** Those that were made for these languages. */
  entriesFor(wanted: Languages): Entry[] {
    const fitting = new Map<string, boolean>();
    const fits = ({ from, to }: Languages): boolean =>
      primaryLanguage(from) === primaryLanguage(wanted.from) &&
      primaryLanguage(to) === primaryLanguage(wanted.to);
    return [...this.active.values()].filter(({ languages }) => {
      // Comparing codes is slow, and a log has few.
      const codes = `${languages.from} ${languages.to}`;
      if (!fitting.has(codes)) fitting.set(codes, fits(languages));
      return fitting.get(codes);
    });
  }

  /** Oldest first. A correction that was struck out later is not among the corrections. */
  holding(languages: Languages): Record<'corrections' | 'struck', Correction[]> {
    const entries = this.entriesFor(languages);
    const [taught, struck] = [false, true].map((kind) =>
      entries.filter(({ isStruck }) => isStruck === kind).map(({ correction }) => correction),
    );
    const struckAt = new Map(struck.map((pair) => [pairKey(pair), pair.number]));
    const holds = (one: Correction): boolean =>
      struckAt.size === 0 || one.number > (struckAt.get(pairKey(one)) ?? 0);
    return { corrections: taught.filter(holds), struck };
  }

  /** `record` is what the trimmed line holds, if it is whole. Says whether the line is damaged. */
  readLine(line: string, record: LogRecord | undefined, lineNumber = 0): boolean {
    if (record) this.readRecord(record, lineNumber);
    else if (line === '') this.readBlank();
    else this.readDamaged(line);
    return !record && line !== '';
  }

  /**
   * A whole record stands between blank lines, so damaged text that does was once counted. What a crash
   * tore has the next record right after it, and never had a number.
   */
  private readBlank(): void {
    if (this.remains) this.lost += pairsIn(this.remains);
    this.remains = '';
  }

  private readDamaged(line: string): void {
    this.isDamaged = true;
    if (line.endsWith('"]]}')) {
      this.lost += pairsIn((this.remains ?? '') + line);
      this.remains = undefined;
    } else if (this.remains !== undefined) {
      this.remains += line;
    }
  }

  private readRecord(record: LogRecord, line: number): void {
    this.remains = undefined;
    if ('undo' in record) this.undo(record);
    else this.add(record, line);
  }

  private add(record: z.infer<typeof additionSchema>, line: number): void {
    const { time, id = time, first, from, to } = record;
    const isStruck = 'struck' in record;
    const { pairs, labels } = isStruck ? { pairs: record.struck, labels: [] } : record;
    const batch = Math.max(this.lastNumber + 1, first ?? this.nextNumber);
    const languages = { from, to };
    pairs.forEach(([source, target], at) => {
      const key = `${id}/${at}`;
      const correction = { number: batch + at, batch, time, source, target, ...labels?.[at] };
      if (isRubbedOut(correction)) return void this.rubbedOut.add(key);
      this.active.set(correction.number, { correction, languages, key, place: [line, at], isStruck });
    });
    this.languages = languages;
    this.lastNumber = batch + pairs.length - 1;
    this.lost = 0;
  }

  private undo({ undo: numbers, keys }: z.infer<typeof undoingSchema>): void {
    const isGuess = !keys && this.isDamaged;
    this.hasGuessed ||= isGuess;
    const withdraw = (number: number): void => {
      const entry = this.active.get(number);
      // Mending the damaged line may show that another was meant.
      if (entry && !isGuess) this.withdrawn.push(entry);
      this.active.delete(number);
    };
    const shifted = new Set<string>();
    numbers.forEach((number, at) => {
      if (!keys || this.active.get(number)?.key === keys[at]) withdraw(number);
      else if (!this.rubbedOut.has(keys[at])) shifted.add(keys[at]);
    });
    if (shifted.size === 0) return;
    for (const [number, { key }] of this.active) if (shifted.delete(key)) withdraw(number);
  }
}
