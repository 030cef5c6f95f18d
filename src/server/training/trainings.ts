import { join } from 'node:path';
import { UserError } from '../../base/errors.ts';
import { checkDestination } from '../../store/destination.ts';
import { bundledRecipes } from '../../store/recipe-file.ts';
import type { ArgumentsOf, ResponseOf, Training } from '../api.ts';
import { type Log, Refusal, refusalFor } from '../errors.ts';
import { holdsModel, type Models } from '../models.ts';
import type { Sample } from './main.ts';
import { inProcess } from './process.ts';

function checkFiles(given: Omit<ArgumentsOf<'readPairs'>, 'count'>): void {
  const [files, originals, translations] = [
    given['files[]'],
    given['original[]'],
    given['translation[]'],
  ].map(({ length }) => length > 0);
  if (originals !== translations)
    throw new UserError(`give the ${originals ? 'translation' : 'original'} too`);
  if (!files && !originals) throw new UserError('Invalid request: files[]: give at least one file');
}

/** Trains models on uploaded files, one at a time, each in a process whose failure cannot hurt the server. */
export class Trainings {
  readonly folder: string;
  readonly byName = new Map<string, Training>();
  private readonly models: Models;
  private readonly options: { threads?: number; log: Log };
  private running?: { training: Training; ended: Promise<void>; stop: AbortController };
  private reading?: AbortController;

  constructor(folder: string, models: Models, options: { threads?: number; log: Log }) {
    this.folder = folder;
    this.models = models;
    this.options = options;
  }

  start({ name, replace, ...settings }: ArgumentsOf<'train'>): Training {
    if (this.running)
      throw new Refusal(409, `${this.running.training.name} is being trained. Wait, or cancel it`);
    checkFiles(settings);
    // Any other recipe would be a path on this machine.
    if (!bundledRecipes().includes(settings.recipe))
      throw new UserError(`there is no such recipe. Choose from ${bundledRecipes().join(', ')}`);
    const out = this.models.find(name)?.folder ?? join(this.folder, name);
    if (holdsModel(out) && !replace)
      throw new Refusal(409, `there is already a model named ${name}. Choose another name, or replace it`);
    checkDestination(out, settings);

    const { threads, log } = this.options;
    const training: Training = { name, state: 'running', stages: [], notes: [] };
    const stop = new AbortController();
    const work = async (): Promise<void> => {
      try {
        await inProcess({ ...settings, out, threads }, training, stop.signal, log);
        await this.models.add(out);
        training.state = 'done';
      } catch (error) {
        if (training.state === 'running')
          Object.assign(training, {
            state: 'failed',
            error: this.models.withoutPaths(refusalFor(error, log).message),
          });
      }
      this.running = undefined;
      log(`Training ${name}: ${training.state}`);
    };
    this.byName.delete(name);
    this.byName.set(name, training);
    this.running = { training, ended: work(), stop };
    log(`Training ${name}, for ${out}`);
    return training;
  }

  /** One at a time: a new request stops the last. */
  async readPairs(files: ArgumentsOf<'readPairs'>): Promise<ResponseOf<'readPairs'>> {
    checkFiles(files);
    this.reading?.abort();
    const { signal } = (this.reading = new AbortController());
    const progress = { stages: [], notes: [] };
    const sample = await inProcess(files, progress, signal, this.options.log);
    return { ...(sample as Sample), notes: progress.notes };
  }

  async cancel(name: string): Promise<Training> {
    if (this.running?.training.name !== name) throw new Refusal(404, 'no such training is running');
    const { training, ended, stop } = this.running;
    training.state = 'cancelled';
    stop.abort();
    await ended;
    return training;
  }

  async finish(): Promise<void> {
    if (this.running) this.options.log(`Waiting for the training of ${this.running.training.name}`);
    await this.running?.ended;
  }
}
