/** Where a command may write: never over its input or a model's file, nor a model over one of other languages. */
import { existsSync, fstatSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { UserError } from '../base/errors.ts';
import { unpack } from '../base/packed.ts';
import { linkChain } from '../io/atomic-file.ts';
import { readBuffer } from '../io/buffer-file.ts';
import { namesIn } from '../io/folders.ts';
import { inputName, readText } from '../io/text-file.ts';
import { parseManifest } from '../model/manifest.ts';
import { isSameLanguage } from '../text/languages/language-code.ts';
import type { TextModelFields } from '../text/text-model.ts';
import type { Languages } from '../memory/corrections/history.ts';
import { CorrectionLog } from './correction-log.ts';
import { findPart, holdsModelFiles, isModelFile, MANIFEST_FILE } from './model-files.ts';

/** Nothing if a file is missing or damaged. Whoever needs that file reports it. */
function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** The same for every name of one regular file; nothing for anything else. */
function identity(path: string, standardStream: number): string | undefined {
  const stats = attempt(() =>
    path === '-' ? fstatSync(standardStream, { bigint: true }) : statSync(path, { bigint: true }),
  );
  return stats?.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
}

/** Throws if `output` leads to a file of any model, even one that the model does not have yet. */
function refuseModelFile(output: string): void {
  const file = attempt(() => linkChain(output === '-' ? '/dev/stdout' : output))?.find(
    (path) => isModelFile(basename(path)) && holdsModelFiles(dirname(path)),
  );
  if (file) {
    const name = output === '-' ? 'standard output' : output;
    throw new UserError(
      `writing ${name} would replace the ${basename(file)} of the model ${dirname(file)}. Choose another name`,
    );
  }
}

/** Throws if `output` is a model's file or one of `inputs`, under any name. `-` is standard output or input. */
export function refuseOverwrite(output: string, inputs: readonly string[] = []): void {
  refuseModelFile(output);
  const written = identity(output, 1);
  const input = written && inputs.find((path) => identity(path, 0) === written);
  if (input) {
    throw new UserError(
      `writing ${output} would replace the input (${inputName(input)}). Choose another name`,
    );
  }
}

function languageOfPart(folder: string, side: 'source' | 'target'): string | undefined {
  const path = findPart(folder, side);
  return path && attempt(() => unpack<TextModelFields>(readBuffer(path, ArrayBuffer)).settings.language);
}

/** What a model translates, as its manifest says, or else as whatever is left of it does. */
export function storedLanguages(folder: string): Languages | undefined {
  const path = join(folder, MANIFEST_FILE);
  const manifest = attempt(() => parseManifest(readText(path), path));
  if (manifest) return manifest;
  const [from, to] = [languageOfPart(folder, 'source'), languageOfPart(folder, 'target')];
  return from && to ? { from, to } : CorrectionLog.latestLanguages(folder);
}

function canHoldModel(folder: string): boolean {
  // Other programs have a manifest.json too.
  const isOurs = (name: string): boolean =>
    name === MANIFEST_FILE ? statSync(join(folder, name)).size === 0 : isModelFile(name);
  return holdsModelFiles(folder) || namesIn(folder).every(isOurs);
}

/** Throws unless `folder` is absent, empty or a model of these languages, as far as they are known yet. */
export function checkDestination(folder: string, { from, to }: Partial<Languages>): void {
  refuseOverwrite(folder);
  if (!existsSync(folder)) return;
  if (!statSync(folder).isDirectory())
    throw new UserError(`${folder} is a file, not a model folder. Choose another --out`);
  if (!canHoldModel(folder))
    throw new UserError(`${folder} holds other files, and is not a model. Choose another --out`);
  if (!from || !to) return;
  const old = storedLanguages(folder);
  if (old && !(isSameLanguage(old.from, from) && isSameLanguage(old.to, to))) {
    throw new UserError(
      `${folder} holds a model from ${old.from} to ${old.to}, and one from ${from} to ${to} could not use its corrections or glossary. Save the new model elsewhere, or delete that folder first`,
    );
  }
}
