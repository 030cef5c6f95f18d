/**
 * A model's corrections, and the pairs struck out: a file in its folder with one JSON record a line. A record is
 * one write in append mode, so writers need no lock, and it starts a new line, so a torn one spoils no other. What
 * is taken back is overwritten where it lies.
 */
import { isUtf8 } from 'node:buffer';
import { randomBytes } from 'node:crypto';
import { existsSync, fsyncSync, readFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../base/errors.ts';
import { encode, encodingOf } from '../documents/encoding.ts';
import { withFile } from '../io/buffer-file.ts';
import { fileError } from '../io/file-errors.ts';
import { grant, whenNew } from '../io/permissions.ts';
import { readWhole, stampOf } from '../io/text-file.ts';
import { checkCorrection } from '../memory/corrections/corrections.ts';
import { labelOf, type Pair, pairKey, type StoredPair } from '../memory/pairs.ts';
import {
  type Correction,
  CorrectionHistory,
  CORRECTIONS_FILE,
  damagedLine,
  type Entry,
  type Languages,
  type LogRecord,
  parseRecord,
  showsBadBytes,
} from '../memory/corrections/history.ts';
import { modelPermissions } from './model-files.ts';
import { rubOut } from './rub-out.ts';

export type { Correction };

/** One character for each byte of UTF-8, so that a bad byte spoils only its line. Every line ends in LF. */
function asByteText(bytes: Buffer, encoding: string): string {
  const utf8 = encoding === 'utf-8' ? bytes : Buffer.from(new TextDecoder(encoding).decode(bytes));
  return utf8.toString('latin1').replace(/\r\n?/g, '\n');
}

const sidesOf = ({ source, target }: Pair): [string, string] => [source.trim(), target.trim()];

export class CorrectionLog {
  readonly path: string;
  private readonly folder: string;
  private readonly languages: Languages;
  private history = new CorrectionHistory();
  private encoding = 'utf-8';
  private stamp = '';
  /** What has been replayed, the lines that it ends, and those of them that are damaged. */
  private read = { text: '', lines: 0, damaged: [] as number[] };
  private endsDamaged = false;

  /** Corrections made for other languages are kept but not used. */
  constructor(folder: string, { from, to }: Languages) {
    this.folder = folder;
    this.path = join(folder, CORRECTIONS_FILE);
    this.languages = { from, to };
    this.refresh();
  }

  /** Those of the last corrections that were added in `folder`. */
  static latestLanguages(folder: string): Languages | undefined {
    return new CorrectionLog(folder, { from: '', to: '' }).history.languages;
  }

  /** The lines that could not be read, from 1. A crash during a write leaves one. */
  get skippedLines(): number[] {
    return [...this.read.damaged, ...(this.endsDamaged ? [this.read.lines + 1] : [])];
  }

  /** What a user should be told of those lines, and of any other corrections that are not used. */
  get warnings(): string[] {
    const warnings = this.skippedLines.map((line) => damagedLine(this.path, line));
    if (this.history.hasGuessed)
      warnings.push(
        `${this.path}: an older tsuji took corrections back after that, by number. Check which hold`,
      );
    const used = new Set(this.entries());
    const foreign = [...this.history.active.values()].filter((entry) => !used.has(entry));
    for (const codes of new Set(
      foreign.map(({ languages }) => `from "${languages.from}" to "${languages.to}"`),
    ))
      warnings.push(`${this.path}: the corrections ${codes} are for other languages, and are not used`);
    return warnings;
  }

  /** Oldest first, as of the last `refresh` or change. One that was struck out later is not among them. */
  list(): Correction[] {
    return this.history.holding(this.languages).corrections;
  }

  /** The pairs that are struck out. They are numbered along with the corrections. */
  struck(): Correction[] {
    return this.history.holding(this.languages).struck;
  }

  /** Reads what has been written since, by anyone, and says whether there was anything. */
  refresh(): boolean {
    const stamp = stampOf(this.path);
    if (stamp === this.stamp) return false;
    this.replay(stamp ? readWhole(this.path) : Buffer.alloc(0));
    this.stamp = stamp;
    return true;
  }

  /** All of them or none are on the disk when this returns. */
  add(pairs: readonly StoredPair[]): void {
    const checked = pairs.map(checkCorrection);
    const labels = checked.map(labelOf);
    const hasLabels = labels.some((label) => Object.keys(label).length > 0);
    // Damage is judged by how a record ends, so the pairs come last.
    this.append({ ...this.nextBatch(), ...(hasLabels && { labels }), pairs: checked.map(sidesOf) });
  }

  /** Gives them with their numbers, once they are on the disk. */
  strike(pairs: readonly Pair[]): Correction[] {
    if (pairs.some(({ source, target }) => !source.trim() || !target.trim()))
      throw new UserError('a pair to strike out needs both a source and a target');
    this.append({ ...this.nextBatch(), struck: pairs.map(sidesOf) });
    const latest = new Map(this.struck().map((pair) => [pairKey(pair), pair]));
    return pairs.flatMap((pair) => latest.get(pairKey(pair)) ?? []);
  }

  /** Takes back and erases corrections by number, or else the last batch. An earlier one for the same source holds again. */
  undo(numbers?: readonly number[]): Correction[] {
    return this.takeBack({ isStruck: false }, numbers);
  }

  /** The same for pairs that were struck out. */
  restore(numbers?: readonly number[]): Correction[] {
    return this.takeBack({ isStruck: true }, numbers);
  }

  private nextBatch(): Languages & { time: string; id: string; first: number } {
    this.refresh();
    const [time, id] = [new Date().toISOString(), randomBytes(6).toString('hex')];
    return { time, id, first: this.history.nextNumber, ...this.languages };
  }

  private takeBack(kind: Pick<Entry, 'isStruck'>, numbers?: readonly number[]): Correction[] {
    this.refresh();
    const [all, noun] = [this.entriesOf(kind), kind.isStruck ? 'struck-out pair' : 'correction'];
    const held = new Set(all.map(({ correction }) => correction.number));
    const missing = numbers?.find((number) => !held.has(number));
    if (missing !== undefined) throw new UserError(`${this.folder} has no ${noun} ${missing}`);
    const lastBatch = all.at(-1)?.correction.batch;
    const chosen = all.filter(
      ({ correction: { number, batch } }) => numbers?.includes(number) ?? batch === lastBatch,
    );
    if (chosen.length === 0) throw new UserError(`${this.folder} has no ${noun} to undo`);
    const undone = chosen.map(({ correction }) => correction);
    this.append({ undo: undone.map(({ number }) => number), keys: chosen.map(({ key }) => key) });
    return undone;
  }

  private entriesOf({ isStruck }: Pick<Entry, 'isStruck'>): Entry[] {
    return this.entries().filter((entry) => entry.isStruck === isStruck);
  }

  private entries(): Entry[] {
    return this.history.entriesFor(this.languages);
  }

  private append(record: LogRecord): void {
    const text = `\n${JSON.stringify(record)}\n`;
    const bytes = encode({ text, encoding: this.encoding, mark: '' }, undefined, () => undefined);
    const isNew = !existsSync(this.path);
    try {
      withFile(this.path, 'a', (file) => {
        if (isNew) grant(file, whenNew(0o666, modelPermissions(this.folder)));
        if (writeSync(file, bytes) < bytes.length)
          throw new UserError(`cannot write ${this.path}: the disk is full`);
        fsyncSync(file);
      });
      // A new file's name must reach the disk too. Windows cannot be asked for that.
      if (isNew && process.platform !== 'win32') withFile(this.folder, 'r', fsyncSync);
    } catch (error) {
      throw fileError(error, 'write', this.path);
    }
    this.refresh();
    if (this.history.withdrawn.length > 0) this.erase();
  }

  /** Also what an earlier release took back, or a crash left. */
  private erase(): void {
    try {
      withFile(this.path, 'r+', (file) => {
        // The places must be those in this very file, whoever has saved it since.
        const bytes = readFileSync(file);
        this.replay(bytes);
        const places = new Map<number, Set<number>>();
        for (const {
          place: [line, position],
        } of this.history.withdrawn)
          places.set(line, (places.get(line) ?? new Set<number>()).add(position));
        rubOut(file, bytes, this.encoding, places);
      });
    } catch (error) {
      throw fileError(error, 'write', this.path);
    }
    this.stamp = '';
    this.refresh();
  }

  /** Goes on from where it stopped, unless the file has been edited before that place. */
  private replay(content: Buffer): void {
    this.encoding = encodingOf(content, undefined, { name: this.path });
    const text = asByteText(content, this.encoding);
    if (text.slice(0, this.read.text.length) !== this.read.text) {
      this.read = { text: '', lines: 0, damaged: [] };
      this.history = new CorrectionHistory();
    }
    const { read, history } = this;
    let start = read.text.length;
    this.endsDamaged = false;
    while (start < text.length) {
      const end = text.indexOf('\n', start) + 1 || text.length;
      const isEnded = text[end - 1] === '\n';
      const bytes = Buffer.from(text.slice(start, end), 'latin1');
      const line = bytes.toString().trim();
      const record = line !== '' && (isUtf8(bytes) || !showsBadBytes(line)) ? parseRecord(line) : undefined;
      if (!record && !isEnded) {
        // Someone may still be writing it, so it is read again next time.
        this.endsDamaged = line !== '';
        break;
      }
      if (history.readLine(line, record, read.lines)) read.damaged.push(read.lines + 1);
      read.lines += Number(isEnded);
      start = end;
    }
    read.text = text.slice(0, start);
  }
}
