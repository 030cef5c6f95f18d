/** `tsuji evaluate`, as the library has it. */
import { readCorpora } from '../../formats/corpora/index.ts';
import { type RunOptions, stageProgress } from '../../jobs/stages.ts';
import { partOf } from '../../model/parts.ts';
import {
  type Attempt,
  attempt,
  type Evaluation,
  isScorable,
  scoreAttempts,
  type TestSegment,
} from '../../report/evaluation.ts';
import { readManifest } from '../../store/model-folder.ts';
import { loadParts } from '../../store/part-files.ts';
import {
  BATCH_SIZE,
  inBatches,
  onThreads,
  type Request,
  type ThreadOptions,
  translatorFor,
} from '../threads.ts';

export interface EvaluateOptions extends ThreadOptions, Pick<RunOptions, 'onProgress'> {
  encoding?: string;
}

export async function attemptBatch(request: Request<TestSegment, unknown>): Promise<Attempt[]> {
  const translator = await translatorFor(request);
  return request.items.map((segment) => attempt(translator, segment));
}

/** Translates the sources of a corpus in any format, on all threads, and scores the result against its targets. */
export async function evaluate(
  model: string,
  corpus: string | readonly string[],
  { encoding, onProgress, ...options }: EvaluateOptions = {},
): Promise<Evaluation> {
  const manifest = readManifest(model);
  const note = (message: string): void => onProgress?.({ type: 'note', message });
  const corpora = await readCorpora([corpus].flat(), {
    from: manifest.from,
    to: manifest.to,
    encoding,
    note,
  });
  const segments = corpora
    .flatMap(({ source, targets }) =>
      source.map((line, at) => ({ source: line, references: targets.map((lines) => lines[at]) })),
    )
    .filter(isScorable);
  const batches = inBatches([segments], BATCH_SIZE, ({ source }) => source.length);
  const work = {
    module: import.meta.url,
    action: attemptBatch,
    textOf: ({ source }: TestSegment) => source,
    note,
  };
  const attempts: Attempt[] = [];
  const began = performance.now();
  for await (const batch of onThreads({ folder: model, manifest }, batches, work, options)) {
    const [done, total] = [attempts.push(...batch), segments.length];
    onProgress?.(stageProgress('Translating', began, { done, total, reused: 0, finished: done === total }));
  }
  return scoreAttempts(attempts, partOf(await loadParts(model, manifest, ['source']), 'source').settings);
}
