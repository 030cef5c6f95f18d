/** Runs main.ts on uploaded files, in a process whose failure cannot hurt the server. */
import { fork } from 'node:child_process';
import { join } from 'node:path';
import { UserError } from '../../base/errors.ts';
import type { ArgumentsOf, Training } from '../api.ts';
import { type Log, Refusal } from '../errors.ts';
import { plainName, plainPaths, type Uploads, withUploads } from '../uploads.ts';
import type { Commission, Report, Sample } from './main.ts';

type Files = Pick<ArgumentsOf<'train'>, 'files[]' | 'original[]' | 'translation[]'>;
type Settings = Omit<Commission, 'corpus' | 'original' | 'translation' | 'scratch'>;
type Progress = Pick<Training, 'stages' | 'notes'>;

function noteStage({ stages }: Progress, report: Extract<Report, { type: 'stage' }>): void {
  const { stage, done, total, seconds, secondsLeft, finished } = report;
  const at = stages.findIndex((other) => other.stage === stage && !other.finished);
  stages[at < 0 ? stages.length : at] = { stage, done, total, seconds, secondsLeft, finished };
}

/** The one file or folder that the paths lie in. */
function rootOf(side: string, paths: string[]): string[] {
  const tops = new Set(paths.map((path) => path.split('/')[0]));
  return tops.size > 1 ? [side] : [...tops].map((top) => join(side, top));
}

/** Keeps `progress` up to date, and settles when the process has gone. */
export function inProcess(
  { 'files[]': files, 'original[]': originals, 'translation[]': translations, ...options }: Files & Settings,
  progress: Progress,
  signal: AbortSignal,
  log: Log,
): Promise<Sample | undefined> {
  const [original, translation] = [originals, translations].map(plainPaths);
  const names = [
    ...files.map(plainName),
    ...original.map((path) => join('original', path)),
    ...translation.map((path) => join('translation', path)),
  ];
  const run = async ({ folder, paths, tidy }: Uploads): Promise<Sample | undefined> => {
    const stopped = new Refusal(409, 'it was stopped by a later request');
    if (signal.aborted) throw stopped;
    const child = fork(new URL('./main.js', import.meta.url), { stdio: 'ignore', execArgv: [] });
    signal.addEventListener('abort', () => child.kill('SIGKILL'));
    child.send({
      ...options,
      corpus: paths.slice(0, files.length),
      original: rootOf(join(folder, 'original'), original),
      translation: rootOf(join(folder, 'translation'), translation),
      scratch: folder,
    } satisfies Commission);
    let outcome: Report = { type: 'mistake', message: 'the training stopped, perhaps for want of memory' };
    child.on('message', (report: Report) => {
      if (report.type === 'note') return void progress.notes.push(tidy(report.message));
      if (report.type === 'stage') return noteStage(progress, report);
      outcome = report;
      child.kill('SIGKILL');
    });
    const last = await new Promise<Report>((resolve, reject) => {
      child.on('error', reject).on('exit', () => resolve(outcome));
    });
    if (last.type === 'done') return last.sample;
    if (signal.aborted) throw stopped;
    if (last.type === 'fault') log(last.message);
    throw new UserError(last.type === 'mistake' ? last.message : "internal error: see the server's log");
  };
  return withUploads([...files, ...originals, ...translations], run, names);
}
