import { UserError } from '../base/errors.ts';
import type { LatticeFormat, LatticeOptions } from '../formats/lattices/index.ts';
import { loadAsStored, saveManifest } from '../store/model-folder.ts';
import { modelArtifacts } from '../jobs/model-artifacts.ts';
import type { RunOptions } from '../jobs/stages.ts';
import type { Memory } from '../memory/memory.ts';
import { pairKey } from '../memory/pairs.ts';
import type { Manifest } from '../model/manifest.ts';
import { memoryOf } from '../model/model.ts';
import type { Source } from '../translate/input/reader.ts';
import { readDevLattices, readDevText } from './data/dev-data.ts';
import { type DevSentence, seenInTraining } from './data/dev-split.ts';
import { tuneModel } from './tuning/tuning-stages.ts';
import { inWorkspace } from './workspace.ts';

export interface TuneOptions extends RunOptions, LatticeOptions {
  /** The model's folder. */
  model: string;
  /** A corpus; for lattices, stems such as `dev` for `dev.plf` and `dev.en`. */
  dev: string | string[];
  inputFormat?: 'text' | LatticeFormat;
  seed?: number;
}

async function readDev(options: TuneOptions, { from, to }: Manifest): Promise<DevSentence<Source>[]> {
  const { inputFormat = 'text' } = options;
  const paths = [options.dev].flat();
  if (inputFormat === 'text') return readDevText(paths, { ...options, from, to });
  const sets = paths.map((stem) => readDevLattices(stem, inputFormat, { ...options, from, to }));
  return (await Promise.all(sets)).flat();
}

/** Weights that suit pairs which the model has learnt would spoil it for all others. */
function withoutLearnt(dev: DevSentence<Source>[], memory: Memory | undefined): DevSentence<Source>[] {
  const keys = dev.map(({ source, references }) =>
    typeof source === 'string' ? references.map((target) => pairKey({ source, target })) : [],
  );
  const unseen = new Set(keys.flat());
  for (let pair = 0; memory && unseen.size > 0 && pair < memory.size; pair++)
    unseen.delete(pairKey(memory.pairAt(pair)));
  return dev.filter((_, at) => keys[at].every((key) => unseen.has(key)));
}

/** Tunes a model again, starting from its weights, and saves the new ones in its folder. */
export async function tune(options: TuneOptions): Promise<Manifest> {
  const { model: folder, seed = 1 } = options;
  return inWorkspace(folder, options, async (stages) => {
    const { manifest, buffers } = await loadAsStored(folder);
    const files = modelArtifacts(folder, manifest, buffers);
    const given = await readDev(options, manifest);
    const dev = withoutLearnt(given, memoryOf(buffers));
    if (dev.length === 0 && given.length > 0)
      throw new UserError(
        'the model was trained on all of these pairs. Give --dev pairs that it has not seen',
      );
    if (dev.length < given.length) stages.note(seenInTraining(given, dev));
    const { tuned, sentences, curve, rerankCurve } = await tuneModel(
      stages,
      { ...manifest, files },
      dev,
      seed,
    );
    if (sentences === 0) throw new UserError('the dev set has no sentence that can be tuned on');
    // The trial was of the old weights.
    const training = {
      ...manifest.training,
      trial: undefined,
      dev: { sentences, heldOut: false },
      curve,
      rerankCurve,
    };
    return saveManifest(folder, { ...manifest, ...tuned, training });
  });
}
