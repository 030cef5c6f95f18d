/** A process that trains one model, or only reads its pairs. It works in a temporary folder, so that stopping it leaves nothing behind. */
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../base/errors.ts';
import { range } from '../../base/lists.ts';
import { corpusLanguages } from '../../formats/corpora/index.ts';
import { checkDestination } from '../../store/destination.ts';
import { PRIVATE, UNLIMITED } from '../../io/permissions.ts';
import { holdsModelFiles } from '../../store/model-files.ts';
import { loadModel, saveModel } from '../../store/model-folder.ts';
import type { Progress } from '../../jobs/stages.ts';
import { readTrainingData } from '../../train/data/training-data.ts';
import { train, type TrainOptions } from '../../train/train.ts';
import type { ResponseOf } from '../api.ts';
import { traceOf } from '../errors.ts';

export interface Commission extends Omit<TrainOptions, 'out'> {
  scratch: string;
  /** Without it, the pairs are only read, and `count` of them are given back. */
  out?: string;
  count?: number;
}

export type Sample = Omit<ResponseOf<'readPairs'>, 'notes'>;
export type Report =
  Progress | { type: 'done'; sample?: Sample } | { type: 'mistake' | 'fault'; message: string };

/** In characters. A longer pair is in no sample. */
const LONGEST_SHOWN = 2000;

const report = (message: Report): void => void process.send?.(message, () => undefined);

// Ctrl-C reaches the whole process group, and it is for the server to decide.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => undefined);

const [{ scratch, out, count = 0, ...options }] = (await once(process, 'message')) as [Commission];
process.on('disconnect', () => {
  rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  process.exit(1);
});

const draft = join(scratch, 'tsuji-draft');

async function readSample(): Promise<Sample> {
  const languages = await corpusLanguages([options.corpus ?? []].flat(), options);
  const note = (message: string): void => report({ type: 'note', message });
  const { source, target } = (await readTrainingData({ ...options, ...languages, note, out: draft })).pairs;
  const shown = Math.min(count, source.length);
  const pairs = range(shown)
    .map((nth) => Math.floor((nth * source.length) / shown))
    .map((at) => ({ source: source.at(at), target: target.at(at) }))
    .filter((pair) => Math.max(pair.source.length, pair.target.length) <= LONGEST_SHOWN);
  return { ...languages, count: source.length, pairs };
}

async function trainInto(folder: string): Promise<undefined> {
  checkDestination(folder, await corpusLanguages([options.corpus ?? []].flat(), options));
  await train({ ...options, out: draft, onProgress: report });
  const { manifest, buffers } = await loadModel(draft);
  // Nothing says who may read an upload, unless the model that it replaces does.
  await saveModel(folder, manifest, Object.entries(buffers), holdsModelFiles(folder) ? UNLIMITED : PRIVATE);
}

try {
  report({ type: 'done', sample: await (out === undefined ? readSample() : trainInto(out)) });
} catch (error) {
  const isMistake = error instanceof UserError;
  report({ type: isMistake ? 'mistake' : 'fault', message: isMistake ? error.message : traceOf(error) });
}
