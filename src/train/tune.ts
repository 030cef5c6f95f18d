import { UserError } from '../base/errors.ts';
import type { LatticeFormat, LatticeOptions } from '../formats/lattices/index.ts';
import { loadAsStored, saveManifest } from '../store/model-folder.ts';
import { modelArtifacts } from '../jobs/model-artifacts.ts';
import type { RunOptions } from '../jobs/stages.ts';
import type { Manifest } from '../model/manifest.ts';
import type { Source } from '../translate/input/reader.ts';
import { readDevLattices, readDevText } from './data/dev-data.ts';
import type { DevSentence } from './data/dev-split.ts';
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

/** Tunes a model again, starting from its weights, and saves the new ones in its folder. */
export async function tune(options: TuneOptions): Promise<Manifest> {
  const { model: folder, seed = 1 } = options;
  return inWorkspace(folder, options, async (stages) => {
    const { manifest, buffers } = await loadAsStored(folder);
    const files = modelArtifacts(folder, manifest, buffers);
    const dev = await readDev(options, manifest);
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
