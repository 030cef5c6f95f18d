/** `tsuji translate` on files and folders, as the library has it. */
import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { sum } from '../../base/lists.ts';
import type { PlacedFlag } from '../../check/summary.ts';
import type { DocumentOptions } from '../../documents/document.ts';
import type { DocumentFormat } from '../../documents/index.ts';
import { refuseMislabelled } from '../../documents/output-name.ts';
import { isMarkdown, Links, mayHoldLinks } from '../../documents/prose/links.ts';
import { readDocumentBytes } from '../../io/document-file.ts';
import { expandPatterns } from '../../io/patterns.ts';
import { inputName } from '../../io/text-file.ts';
import { checkResources } from '../../jobs/resources.ts';
import { type RunOptions, stageProgress } from '../../jobs/stages.ts';
import { refuseOverwrite } from '../../store/destination.ts';
import { readManifest } from '../../store/model-folder.ts';
import type { ThreadOptions } from '../threads.ts';
import { type Job, translateOnThreads } from '../translate-on-threads.ts';
import {
  folderAround,
  formatAt,
  isJob,
  isMute,
  type Place,
  placesOf,
  readPlace,
  refuseClashes,
  reportSkipped,
  takesFolder,
} from './places.ts';
import { type Outcome, type RerunOptions, workOn } from './rerun.ts';

export interface TranslateFilesOptions extends ThreadOptions, Pick<RunOptions, 'onProgress' | 'executor'> {
  /** A file, a folder, or `-` for standard output. */
  out: string;
  /** Of every file, whatever its extension. */
  format?: DocumentFormat | 'text';
  encoding?: string;
  /** All that the machine has translated before is translated again. */
  renew?: boolean;
  /** Hears of each file when it is done with. */
  onResult?: (result: FileResult) => void;
}

export interface FileResult {
  source: string;
  out: string;
  /** A file is `kept` if it is a person's, and `skipped` if it lies in a folder and has nothing to translate. */
  outcome: Outcome | 'skipped' | 'failed';
  flags: PlacedFlag[];
  error?: unknown;
}

/** Documents stay in memory until they are written, so a cluster gets about 20 million characters at a time. */
const CLUSTER_ROUND = 1000;

async function jobFor(
  place: Place,
  named: TranslateFilesOptions['format'],
  options: RerunOptions,
): Promise<Awaited<ReturnType<typeof workOn>> | 'skipped'> {
  const format = named ?? (await formatAt(place));
  if (!format) return 'skipped';
  refuseOverwrite(place.out, [place.source]);
  const makesJob = format !== 'xliff' && isJob(place.source, place.out);
  if (!makesJob) refuseMislabelled({ ...place, format, to: options.to });
  const { bytes, document } = await readPlace(place, format, !!named, options);
  if (makesJob) {
    const { asJob } = await import('../../documents/xliff/job/index.ts');
    const job = asJob(document, { ...options, name: basename(options.name), format });
    return workOn({ ...place, bytes, document: job }, options);
  }
  if (format === 'text') return workOn({ ...place, bytes, document }, options);
  return place.isFound && (await isMute(format, document))
    ? 'skipped'
    : workOn({ ...place, bytes, format, document }, options);
}

async function linksAmong(places: Place[], encoding?: string): Promise<Links> {
  const links = new Links();
  if (places.length < 2 || !places.some(({ source }) => isMarkdown(source))) return links;
  for (const { source: name } of places.filter(({ source }) => mayHoldLinks(source))) {
    // A file that cannot be read is reported when its turn comes.
    await readDocumentBytes(name)
      .then((bytes) => links.add(bytes, { name, encoding }))
      .catch(() => undefined);
  }
  return links;
}

const sizeOf = ({ source }: Place): number => {
  try {
    return statSync(source).size || 1;
  } catch {
    return 1;
  }
};

/** A file that fails does not stop the others: its result has the error. */
export async function translateFiles(
  model: string,
  inputs: string | readonly string[],
  { out, format, encoding, renew, executor, onProgress, onResult, ...translating }: TranslateFilesOptions,
): Promise<FileResult[]> {
  checkResources({ executor });
  const manifest = readManifest(model);
  const paths = await expandPatterns([inputs].flat());
  const places = placesOf(paths, out);
  const note: DocumentOptions['note'] = (message) => onProgress?.({ type: 'note', message });
  const common = {
    from: manifest.from,
    to: manifest.to,
    encoding,
    renew,
    note,
    makesFolder: takesFolder(paths, out),
  };
  refuseClashes(places);
  const links = await linksAmong(places, encoding);

  const results = places.map(({ source, out: path }): FileResult => ({
    source,
    out: path,
    outcome: 'skipped',
    flags: [],
  }));
  const sizes = places.map(sizeOf);
  const [began, total] = [performance.now(), sum(sizes)];
  let [done, reused] = [0, 0];
  const cluster =
    executor === 'slurm' ? { parent: folderAround(out), round: CLUSTER_ROUND, onProgress } : undefined;
  const report = (finished = false): void => {
    // A cluster counts its own progress.
    if (cluster) return;
    onProgress?.(
      stageProgress('Translating', began, { done, total, reused: finished ? 0 : reused, finished }),
    );
  };

  async function* jobs(): AsyncGenerator<Job> {
    for (const [at, place] of places.entries()) {
      const name = inputName(place.source);
      const end = (fields: Partial<FileResult>): void => {
        Object.assign(results[at], fields);
        onResult?.(results[at]);
      };
      const fail = (error: unknown): void => end({ outcome: 'failed', error });
      const work = await jobFor(place, format, { ...common, name, linked: links.into(place.source) }).catch(
        fail,
      );
      if (typeof work !== 'object') {
        [done, reused] = [done + sizes[at], reused + sizes[at]];
        if (work) end({ outcome: work });
        continue;
      }
      yield {
        name,
        note,
        document: work.document,
        onFlags: (flags) => (results[at].flags = flags),
        onShare(share) {
          done += share * sizes[at];
          report();
        },
        finish: (merged) => merged.then(work.save).then((outcome) => end({ outcome }), fail),
      };
    }
  }
  if (await translateOnThreads({ folder: model, manifest }, jobs(), { ...translating, note }, cluster))
    report(true);

  const skipped = results.filter(({ outcome }) => outcome === 'skipped').map(({ source }) => source);
  reportSkipped(skipped, results.length, paths, note);
  return results;
}
