import { type ChildProcess, fork } from 'node:child_process';
import { join } from 'node:path';
import { UserError } from '../../base/errors.ts';
import { checkDestination } from '../../store/destination.ts';
import { bundledRecipes } from '../../store/recipe-file.ts';
import type { ArgumentsOf, Training } from '../api.ts';
import { type Log, Refusal, refusalFor } from '../errors.ts';
import { holdsModel, type Models } from '../models.ts';
import { type Uploads, withUploads } from '../uploads.ts';
import type { Commission, Report } from './main.ts';

/** Trains models on uploaded files, one at a time, each in a process whose failure cannot hurt the server. */
export class Trainings {
  readonly folder: string;
  readonly byName = new Map<string, Training>();
  private readonly models: Models;
  private readonly options: { threads?: number; log: Log };
  private running?: { training: Training; ended: Promise<void> };
  private child?: ChildProcess;

  constructor(folder: string, models: Models, options: { threads?: number; log: Log }) {
    this.folder = folder;
    this.models = models;
    this.options = options;
  }

  start({ 'files[]': files, name, replace, ...settings }: ArgumentsOf<'train'>): Training {
    if (this.running)
      throw new Refusal(409, `${this.running.training.name} is being trained. Wait, or cancel it`);
    // Any other recipe would be a path on this machine.
    if (!bundledRecipes().includes(settings.recipe))
      throw new UserError(`there is no such recipe. Choose from ${bundledRecipes().join(', ')}`);
    const out = this.models.find(name)?.folder ?? join(this.folder, name);
    if (holdsModel(out) && !replace)
      throw new Refusal(409, `there is already a model at ${out}. Choose another name, or replace it`);
    checkDestination(out, settings);

    const { threads, log } = this.options;
    const training: Training = { name, state: 'running', stages: [], notes: [] };
    const work = async (): Promise<void> => {
      try {
        await withUploads(files, (uploads) => this.follow(training, uploads, { ...settings, out, threads }));
        await this.models.add(out);
        training.state = 'done';
      } catch (error) {
        if (training.state === 'running')
          Object.assign(training, { state: 'failed', error: refusalFor(error, log).message });
      }
      this.running = this.child = undefined;
      log(`Training ${name}: ${training.state}`);
    };
    this.byName.delete(name);
    this.byName.set(name, training);
    this.running = { training, ended: work() };
    log(`Training ${name}, for ${out}`);
    return training;
  }

  async cancel(name: string): Promise<Training> {
    if (this.running?.training.name !== name) throw new Refusal(404, 'no such training is running');
    const { training, ended } = this.running;
    training.state = 'cancelled';
    this.child?.kill('SIGKILL');
    await ended;
    return training;
  }

  async finish(): Promise<void> {
    if (this.running) this.options.log(`Waiting for the training of ${this.running.training.name}`);
    await this.running?.ended;
  }

  /** Settles when the process has gone. */
  private follow(
    training: Training,
    { folder, paths, tidy }: Uploads,
    options: Omit<Commission, 'corpus' | 'scratch'>,
  ): Promise<void> {
    let failure: Error | undefined = new UserError('the training stopped, perhaps for want of memory');
    if (training.state === 'cancelled') throw failure;
    const child = fork(new URL('./main.js', import.meta.url), { stdio: 'ignore', execArgv: [] });
    this.child = child;
    child.send({ ...options, corpus: paths, scratch: folder } satisfies Commission);
    child.on('message', (report: Report) => {
      if (report.type === 'note') return void training.notes.push(tidy(report.message));
      if (report.type === 'stage') {
        const { stage, done, total, seconds, secondsLeft, finished } = report;
        const at = training.stages.findIndex((other) => other.stage === stage && !other.finished);
        training.stages[at < 0 ? training.stages.length : at] = {
          stage,
          done,
          total,
          seconds,
          secondsLeft,
          finished,
        };
        return;
      }
      if (report.type === 'fault') this.options.log(report.message);
      if (report.type === 'done') failure = undefined;
      else
        failure = new UserError(
          report.type === 'fault' ? "internal error: see the server's log" : report.message,
        );
      child.kill('SIGKILL');
    });
    return new Promise((resolve, reject) => {
      child.on('error', reject).on('exit', () => (failure ? reject(failure) : resolve()));
    });
  }
}
