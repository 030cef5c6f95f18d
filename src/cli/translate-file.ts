import { UserError } from '../base/errors.ts';
import {
  type FileResult,
  translateFiles,
  type TranslateFilesOptions,
} from '../batch/files/translate-files.ts';
import type { OutputOptions } from '../batch/render.ts';
import { describeFailure } from './failure.ts';
import { showProgress } from './progress.ts';

const TALLIES: [FileResult['outcome'], string][] = [
  ['written', 'written'],
  ['unchanged', 'up to date'],
  ['kept', "kept as a person's"],
  ['failed', 'failed'],
];

/** Documents and folders. `what` says why the input is not taken for lines. */
export async function translateDocuments(
  model: string,
  paths: string[],
  what: string,
  options: TranslateFilesOptions & OutputOptions,
): Promise<void> {
  const listing = (['nbest', 'explain', 'json', 'xmlInput'] as const).find((option) => options[option]);
  if (listing) {
    const option = listing.replace('I', '-i');
    const advice =
      options.format === 'text' || paths.length > 1 ? '' : ', or give one file with --input-format text';
    throw new UserError(`--${option} is for lines of text, but ${what}. Leave it out${advice}`);
  }
  const onProgress = showProgress();
  const note = (message: string): void => onProgress({ type: 'note', message });
  const onResult = ({ outcome, error }: FileResult): void => {
    if (outcome !== 'failed') return;
    process.exitCode = 1;
    note(`tsuji: ${describeFailure(error)}`);
  };
  const results = await translateFiles(model, paths, { ...options, onProgress, onResult });
  const tallies = TALLIES.flatMap(([outcome, label]) => {
    const count = results.filter((result) => result.outcome === outcome).length;
    return count > 0 ? `${count} ${label}` : [];
  });
  if (results.length > 1) note(`Files: ${tallies.join(', ')}`);
}
