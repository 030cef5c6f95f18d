/** A model's folder, as the server follows it. */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { stampOf } from '../io/text-file.ts';
import { type Term, withoutReplaced } from '../check/terms/term.ts';
import { checkGlossary } from '../model/model-glossary.ts';
import { type Correction, CorrectionLog } from '../store/correction-log.ts';
import { glossaryIn, loadGlossary, saveGlossary } from '../store/glossary-file.ts';
import { MANIFEST_FILE } from '../store/model-files.ts';
import { loadUntaught } from '../store/model-folder.ts';
import type { Model } from '../model/model.ts';
import type { Pair, StoredPair } from '../memory/pairs.ts';
import type { Edition } from './workers/messages.ts';

export const manifestIn = (folder: string): string => join(folder, MANIFEST_FILE);

const listsOf = (log: CorrectionLog): Pick<Edition, 'corrections' | 'struck'> => ({
  corrections: log.list(),
  struck: log.struck(),
});

export class ServedModel {
  readonly name: string;
  readonly folder: string;
  /** Replaced at each change. A request keeps the one that it began with. */
  edition: Edition;
  private log: CorrectionLog;
  private readonly stamps = { manifest: '', attempt: '', glossary: '' };
  private readonly reported = new Set<string>();
  private lastWrite: Promise<unknown> = Promise.resolve();

  private constructor(name: string, folder: string, model: Model, manifestStamp: string) {
    this.name = name;
    this.folder = folder;
    this.stamps.manifest = manifestStamp;
    this.stamps.glossary = stampOf(glossaryIn(this.folder));
    this.log = new CorrectionLog(folder, model.manifest);
    this.edition = { name, model, ...listsOf(this.log), glossary: loadGlossary(this.folder) };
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

  /** What is wrong with the log of corrections, and has not been said yet. */
  takeWarnings(): string[] {
    const fresh = this.log.warnings.filter((warning) => !this.reported.has(warning));
    for (const warning of fresh) this.reported.add(warning);
    return fresh;
  }

  /** Gives the new corrections, once they are on the disk. */
  teach(taught: StoredPair[]): Correction[] {
    this.log.add(taught);
    this.change(listsOf(this.log));
    return this.edition.corrections.slice(-taught.length);
  }

  undo(numbers?: number[]): Correction[] {
    return this.afterLogging(this.log.undo(numbers));
  }

  strike(pairs: Pair[]): Correction[] {
    return this.afterLogging(this.log.strike(pairs));
  }

  restore(numbers?: number[]): Correction[] {
    return this.afterLogging(this.log.restore(numbers));
  }

  async setGlossary(entries: Term[]): Promise<Term[]> {
    const glossary = withoutReplaced(checkGlossary(entries, 'the glossary'), this.edition.glossary);
    // One write at a time, so that the file and the edition agree on which came last.
    const write = this.lastWrite.then(() => saveGlossary(this.folder, glossary));
    this.lastWrite = write.catch(() => undefined);
    await write;
    this.change({ glossary });
    return glossary;
  }

  /** Takes up what other programs have written of corrections and terms. */
  refreshLists(): void {
    if (this.log.refresh()) this.change(listsOf(this.log));
    const stamp = stampOf(glossaryIn(this.folder));
    if (stamp === this.stamps.glossary) return;
    this.stamps.glossary = stamp;
    this.change({ glossary: loadGlossary(this.folder) });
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
    await prove({ ...this.edition, model, ...listsOf(log) });
    log.refresh();
    this.log = log;
    this.stamps.manifest = manifest;
    this.change({ model, ...listsOf(log) });
    return true;
  }

  private afterLogging(changed: Correction[]): Correction[] {
    this.change(listsOf(this.log));
    return changed;
  }

  private change(parts: Partial<Edition>): void {
    this.edition = { ...this.edition, ...parts };
  }
}
