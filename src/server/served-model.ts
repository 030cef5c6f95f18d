/** A model's folder, as the server follows it. */
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../base/errors.ts';
import { writeAtomically } from '../io/atomic-file.ts';
import { type Correction, CorrectionLog } from '../store/correction-log.ts';
import { loadParts, readManifest } from '../store/model-folder.ts';
import { readText } from '../io/text-file.ts';
import type { Model } from '../model/model.ts';
import type { Pair } from '../memory/memory.ts';
import { pairs } from './api-schemas.ts';
import type { Edition } from './workers/messages.ts';

const GLOSSARY_FILE = 'glossary.json';

export const manifestIn = (folder: string): string => join(folder, 'manifest.json');

/** Changes when the file does. */
function stampOf(path: string): string {
  const stats = existsSync(path) && statSync(path, { throwIfNoEntry: false });
  return stats ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : '';
}

function checkTerms(entries: Pair[]): Pair[] {
  const empty = entries.findIndex(({ source, target }) => !source.trim() || !target.trim());
  if (empty >= 0) throw new UserError(`glossary entry ${empty + 1} needs both a source and a target`);
  return entries.map(({ source, target }) => ({ source: source.trim(), target: target.trim() }));
}

function readTerms(path: string): Pair[] {
  if (!existsSync(path)) return [];
  const text = readText(path);
  try {
    return checkTerms(pairs.parse(JSON.parse(text)));
  } catch {
    throw new UserError(
      `${path} is damaged: it must be a JSON list of entries, each with a source and a target`,
    );
  }
}

/** An edition holds the corrections itself. */
async function loadUntaught(folder: string): Promise<Model> {
  const manifest = readManifest(folder);
  return { manifest, buffers: await loadParts(folder, manifest) };
}

export class ServedModel {
  readonly name: string;
  readonly folder: string;
  /** Replaced at each change. A request keeps the one that it began with. */
  edition: Edition;
  private log: CorrectionLog;
  private readonly glossaryPath: string;
  private readonly stamps = { manifest: '', attempt: '', glossary: '' };
  private lastWrite: Promise<unknown> = Promise.resolve();

  private constructor(name: string, folder: string, model: Model, manifestStamp: string) {
    this.name = name;
    this.folder = folder;
    this.glossaryPath = join(folder, GLOSSARY_FILE);
    this.stamps.manifest = manifestStamp;
    this.stamps.glossary = stampOf(this.glossaryPath);
    this.log = new CorrectionLog(folder, model.manifest);
    this.edition = { name, model, corrections: this.log.list(), glossary: readTerms(this.glossaryPath) };
  }

  static async open(name: string, folder: string): Promise<ServedModel> {
    const stamp = stampOf(manifestIn(folder));
    return new ServedModel(name, folder, await loadUntaught(folder), stamp);
  }

  get from(): string {
    return this.edition.model.manifest.from;
  }

  get to(): string {
    return this.edition.model.manifest.to;
  }

  /** Gives the new corrections, once they are on the disk. */
  teach(taught: Pair[]): Correction[] {
    this.log.add(taught);
    this.change({ corrections: this.log.list() });
    return this.edition.corrections.slice(-taught.length);
  }

  undo(numbers?: number[]): Correction[] {
    const undone = this.log.undo(numbers);
    this.change({ corrections: this.log.list() });
    return undone;
  }

  async setGlossary(entries: Pair[]): Promise<Pair[]> {
    const glossary = checkTerms(entries);
    const text = `[\n${glossary.map((entry) => JSON.stringify(entry)).join(',\n')}\n]\n`;
    // One write at a time, so that the file and the edition agree on which came last.
    const write = this.lastWrite.then(() => writeAtomically(this.glossaryPath, text));
    this.lastWrite = write.catch(() => undefined);
    await write;
    this.change({ glossary });
    return glossary;
  }

  /** Takes up what other programs have written of corrections and terms. */
  refreshLists(): void {
    if (this.log.refresh()) this.change({ corrections: this.log.list() });
    const stamp = stampOf(this.glossaryPath);
    if (stamp === this.stamps.glossary) return;
    this.stamps.glossary = stamp;
    this.change({ glossary: readTerms(this.glossaryPath) });
  }

  /** Switches to a model that has been saved since, if it passes `prove`, and says whether there was one. */
  async refreshModel(prove: (edition: Edition) => Promise<unknown>): Promise<boolean> {
    const manifest = stampOf(manifestIn(this.folder));
    if (manifest === this.stamps.manifest || manifest === '') return false;
    // A model that failed may have been half copied, so it is tried again when any of its files changes.
    const files = readdirSync(this.folder).filter((name) => name.endsWith('.bin'));
    const attempt = [manifest, ...files.map((name) => stampOf(join(this.folder, name)))].join();
    if (attempt === this.stamps.attempt) return false;
    this.stamps.attempt = attempt;
    const model = await loadUntaught(this.folder);
    const log = new CorrectionLog(this.folder, model.manifest);
    await prove({ ...this.edition, model, corrections: log.list() });
    log.refresh();
    this.log = log;
    this.stamps.manifest = manifest;
    this.change({ model, corrections: log.list() });
    return true;
  }

  private change(parts: Partial<Edition>): void {
    this.edition = { ...this.edition, ...parts };
  }
}
