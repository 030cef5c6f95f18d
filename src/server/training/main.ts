/** A process that trains one model. It works in a temporary folder, so that stopping it leaves nothing behind. */
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../base/errors.ts';
import { corpusLanguages } from '../../formats/corpora/index.ts';
import { checkDestination } from '../../store/destination.ts';
import { PRIVATE, UNLIMITED } from '../../io/permissions.ts';
import { holdsModelFiles } from '../../store/model-files.ts';
import { loadModel, saveModel } from '../../store/model-folder.ts';
import type { Progress } from '../../jobs/stages.ts';
import { train, type TrainOptions } from '../../train/train.ts';
import { traceOf } from '../errors.ts';

export interface Commission extends TrainOptions {
  scratch: string;
}

export type Report = Progress | { type: 'done' } | { type: 'mistake' | 'fault'; message: string };

const report = (message: Report): void => void process.send?.(message, () => undefined);

// Ctrl-C reaches the whole process group, and it is for the server to decide.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => undefined);

const [{ scratch, out, ...options }] = (await once(process, 'message')) as [Commission];
process.on('disconnect', () => {
  rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  process.exit(1);
});

try {
  const draft = join(scratch, 'tsuji-draft');
  checkDestination(out, await corpusLanguages([options.corpus].flat(), options));
  await train({ ...options, out: draft, onProgress: report });
  const { manifest, buffers } = await loadModel(draft);
  // Nothing says who may read an upload, unless the model that it replaces does.
  await saveModel(out, manifest, Object.entries(buffers), holdsModelFiles(out) ? UNLIMITED : PRIVATE);
  report({ type: 'done' });
} catch (error) {
  const isMistake = error instanceof UserError;
  report({ type: isMistake ? 'mistake' : 'fault', message: isMistake ? error.message : traceOf(error) });
}
