/**
 * A model's corrections: a file in its folder that only grows, with one JSON record a line. A record is one
 * write in append mode, so writers need no lock, and it starts a new line, so a torn one spoils no other.
 */
import { closeSync, existsSync, fstatSync, fsyncSync, openSync, readSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { UserError } from '../base/errors.ts';
import { primaryLanguage } from '../text/languages/language-code.ts';
import { checkCorrection } from '../memory/corrections/corrections.ts';
import type { Pair } from '../memory/memory.ts';
import { fileError } from '../io/file-errors.ts';

export const CORRECTIONS_FILE = 'corrections.jsonl';

export interface Correction extends Pair {
  /** Its place among all that were ever added, from 1. */
  number: number;
  /** The same for those added together. */
  batch: number;
  time: string;
}

const text = z.string().regex(/\S/);
const recordSchema = z.union([
  z.object({ time: z.string(), from: z.string(), to: z.string(), pairs: z.array(z.tuple([text, text])) }),
  z.object({ undo: z.array(z.int()) }),
]);
type LogRecord = z.infer<typeof recordSchema>;

const LINE_FEED = 10;

function parse(line: string): LogRecord | undefined {
  try {
    return recordSchema.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}

function withFile<T>(path: string, flags: 'r' | 'a', use: (file: number) => T): T {
  try {
    const file = openSync(path, flags);
    try {
      return use(file);
    } finally {
      closeSync(file);
    }
  } catch (error) {
    throw fileError(error, flags === 'r' ? 'read' : 'write', path);
  }
}

export class CorrectionLog {
  readonly path: string;
  /** The lines that could not be read, from 1. A crash during a write leaves one. */
  skippedLines: number[] = [];
  private readonly folder: string;
  private readonly languages: { from: string; to: string };
  private readonly active = new Map<number, Correction>();
  private read = { file: 0, bytes: 0, lines: 0, pairs: 0 };

  /** Corrections made for other languages, before the folder was trained again, are kept but not used. */
  constructor(folder: string, { from, to }: { from: string; to: string }) {
    this.folder = folder;
    this.path = join(folder, CORRECTIONS_FILE);
    this.languages = { from, to };
    this.refresh();
  }

  /** Oldest first, as of the last `refresh`, `add` or `undo`. */
  list(): Correction[] {
    return [...this.active.values()];
  }

  /** Reads what has been written since, by anyone, and says whether there was anything. */
  refresh(): boolean {
    const before = { ...this.read };
    if (existsSync(this.path)) withFile(this.path, 'r', (file) => this.readNew(file));
    else this.restart(0);
    return before.file !== this.read.file || before.bytes !== this.read.bytes;
  }

  /** All of them or none are on the disk when this returns. */
  add(pairs: readonly Pair[]): void {
    const checked = pairs
      .map(checkCorrection)
      .map(({ source, target }): [string, string] => [source, target]);
    this.append({ time: new Date().toISOString(), ...this.languages, pairs: checked });
  }

  /** Takes back corrections by number, or else the last batch. An earlier one for the same source holds again. */
  undo(numbers?: readonly number[]): Correction[] {
    this.refresh();
    const all = this.list();
    const missing = numbers?.find((number) => !this.active.has(number));
    if (missing !== undefined) throw new UserError(`${this.folder} has no correction ${missing}`);
    const undone = all.filter(
      ({ number, batch }) => numbers?.includes(number) ?? batch === all.at(-1)?.batch,
    );
    if (undone.length === 0) throw new UserError(`${this.folder} has no correction to undo`);
    this.append({ undo: undone.map(({ number }) => number) });
    return undone;
  }

  private append(record: LogRecord): void {
    const bytes = Buffer.from(`\n${JSON.stringify(record)}\n`);
    withFile(this.path, 'a', (file) => {
      if (writeSync(file, bytes) < bytes.length)
        throw new UserError(`cannot write ${this.path}: the disk is full`);
      fsyncSync(file);
    });
    // A new file's name must reach the disk too. Windows cannot be asked for that.
    if (this.read.bytes === 0 && process.platform !== 'win32') withFile(this.folder, 'r', fsyncSync);
    this.refresh();
  }

  private restart(file: number): void {
    this.read = { file, bytes: 0, lines: 0, pairs: 0 };
    this.skippedLines = [];
    this.active.clear();
  }

  private readNew(file: number): void {
    const { ino, size } = fstatSync(file);
    if (ino !== this.read.file || size < this.read.bytes) this.restart(ino);
    const room = Buffer.alloc(size - this.read.bytes);
    const bytes = room.subarray(0, readSync(file, room, 0, room.length, this.read.bytes));
    for (let start = 0; start < bytes.length;) {
      const end = bytes.indexOf(LINE_FEED, start) + 1 || bytes.length;
      const isEnded = bytes[end - 1] === LINE_FEED;
      const line = bytes.toString('utf8', start, end).trim();
      const record = line === '' ? undefined : parse(line);
      // Someone may still be writing it.
      if (!record && !isEnded) return;
      if (record) this.apply(record);
      else if (line !== '') this.skippedLines.push(this.read.lines + 1);
      this.read.lines += Number(isEnded);
      this.read.bytes += end - start;
      start = end;
    }
  }

  private apply(record: LogRecord): void {
    if ('undo' in record) return record.undo.forEach((number) => this.active.delete(number));
    const fits = (['from', 'to'] as const).every(
      (side) => primaryLanguage(record[side]) === primaryLanguage(this.languages[side]),
    );
    const batch = this.read.pairs + 1;
    for (const [source, target] of record.pairs) {
      const number = ++this.read.pairs;
      if (fits) this.active.set(number, { number, batch, time: record.time, source, target });
    }
  }
}
