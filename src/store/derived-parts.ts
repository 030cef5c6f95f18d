/**
 * Formats 1 and 2 lack the parts that training now derives from the memory, which takes seconds. So the first
 * translator of such a model leaves them in its folder. They are no part of the model, and may be deleted.
 */
import { createHash } from 'node:crypto';
import { accessSync, constants, rmSync } from 'node:fs';
import { join } from 'node:path';
import { BUILD } from '../base/build.ts';
import { UserError } from '../base/errors.ts';
import { pack } from '../base/packed.ts';
import { namesIn } from '../io/folders.ts';
import { readSealed, writeSealed } from '../io/sealed-file.ts';
import { habitsOf, memoryOf, type Model } from '../model/model.ts';
import { hasPart, partOf, type PartFields, type PartName } from '../model/parts.ts';
import { TextModel } from '../text/text-model.ts';
import { InputReader } from '../translate/input/reader.ts';
import { meaningPartOf } from '../translate/meaning/model-meaning.ts';
import { modelPermissions, PART_FILE } from './model-files.ts';

const KIND = 'derived part';
/** Below so many pairs, deriving takes no time to speak of. */
const LEAST_PAIRS = 2000;

const DERIVATIONS: { [Name in PartName]?: (model: Model) => Promise<PartFields[Name] | undefined> } = {
  habits: async ({ buffers }) => habitsOf(buffers),
  'memory-index': async ({ buffers }) => memoryOf(buffers)?.index,
  meaning: async ({ manifest, buffers }) =>
    meaningPartOf(
      buffers,
      await InputReader.load(buffers, manifest.recipe, habitsOf(buffers)),
      await TextModel.load(partOf(buffers, 'target')),
    ),
};

function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** A file that is missing, damaged or cannot be written costs time and nothing else. */
function doWithout(error: unknown): undefined {
  if (error instanceof UserError || (error as NodeJS.ErrnoException).syscall) return undefined;
  throw error;
}

async function keep(folder: string, role: string, path: string, buffer: ArrayBufferLike): Promise<void> {
  for (const name of namesIn(folder))
    if (PART_FILE.exec(name)?.[1] === role) rmSync(join(folder, name), { force: true });
  await writeSealed(path, KIND, 1, buffer, modelPermissions(folder));
}

/** In a folder that cannot be written to, a part that is not there is left to be derived when it is needed. */
export async function addDerivedParts(folder: string, model: Model): Promise<void> {
  const { manifest, buffers } = model;
  if (!hasPart(buffers, 'memory') || manifest.training.pairs < LEAST_PAIRS) return;
  const origin = JSON.stringify([BUILD, manifest.files, manifest.recipe]);
  const key = createHash('sha256').update(origin).digest('hex').slice(0, 16);
  for (const [part, derive] of Object.entries(DERIVATIONS)) {
    if (part in buffers) continue;
    // Named as a part is, so that the next training deletes it.
    const role = `derived-${part}`;
    const path = join(folder, `${role}-${key}.bin`);
    const kept = await readSealed(path, KIND, 1, SharedArrayBuffer).catch(doWithout);
    if (kept) buffers[part] = kept;
    const fields = !kept && isWritable(folder) && (await derive(model));
    if (fields)
      await keep(folder, role, path, (buffers[part] = pack(fields, SharedArrayBuffer))).catch(doWithout);
  }
}
