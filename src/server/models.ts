import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { UserError } from '../base/errors.ts';
import { type Log, Refusal, traceOf } from './errors.ts';
import { manifestIn, ServedModel } from './served-model.ts';
import type { Workers } from './workers/workers.ts';

export const holdsModel = (folder: string): boolean => existsSync(manifestIn(folder));

export function modelFoldersIn(folder: string): string[] {
  const paths = existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];
  return paths.filter(holdsModel).sort();
}

/** The models that are served, in the order that they were given. */
export class Models {
  readonly all: ServedModel[] = [];
  private readonly workers: Workers;
  private readonly log: Log;
  private readonly otherFolders: string[];
  private lastRefresh: Promise<void> = Promise.resolve();

  /** `otherFolders` are those that the server writes in, besides the models' own. */
  constructor(workers: Workers, log: Log, otherFolders: string[]) {
    this.otherFolders = otherFolders;
    this.workers = workers;
    this.log = log;
  }

  find(name: string): ServedModel | undefined {
    return this.all.find((model) => model.name === name);
  }

  /** Without a name, the first. */
  get(name?: string): ServedModel {
    const model = name === undefined ? this.all.at(0) : this.find(name);
    if (model) return model;
    throw new Refusal(404, name === undefined ? 'the server has no model yet' : 'there is no such model');
  }

  /** A message for a client, which has no use for this machine's paths: each folder goes by its name alone. */
  withoutPaths(message: string): string {
    const parents = [...this.otherFolders, ...this.all.map(({ folder }) => dirname(folder))]
      .flatMap((folder) => [folder, join(folder), resolve(folder)])
      .filter((folder) => /[^./\\]/.test(folder))
      .sort((a, b) => b.length - a.length);
    return parents.reduce((text, folder) => text.replaceAll(folder + sep, ''), message);
  }

  /** Serves a folder under its own name, with a number if that is taken. */
  async add(folder: string): Promise<void> {
    if (this.all.some((model) => resolve(model.folder) === resolve(folder))) return this.refresh();
    const base = basename(resolve(folder));
    let name = base;
    for (let number = 2; this.find(name); number++) name = `${base}-${number}`;
    const model = await ServedModel.open(name, folder);
    await this.workers.prepare(model.edition);
    this.all.push(model);
    this.log(`Serving ${name}: ${model.from} to ${model.to}, from ${folder}`);
    for (const warning of model.takeWarnings()) this.log(warning);
  }

  /** Takes up whatever has changed in the folders. What cannot be loaded is reported, and the old stays in use. */
  refresh(): Promise<void> {
    return (this.lastRefresh = this.lastRefresh.then(async () => {
      for (const model of this.all) {
        try {
          if (await model.refreshModel((edition) => this.workers.prepare(edition)))
            this.log(`Loaded ${model.name} again`);
          model.refreshLists();
          for (const warning of model.takeWarnings()) this.log(warning);
        } catch (error) {
          this.log(
            `Keeping ${model.name} as it was: ${error instanceof UserError ? error.message : traceOf(error)}`,
          );
        }
      }
    }));
  }
}
