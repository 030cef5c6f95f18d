import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { UserError } from '../base/errors.ts';
import { translateStream } from '../batch/translate-stream.ts';
import { writeAtomically } from '../io/atomic-file.ts';
import { corpusLanguages, readCorpora } from '../formats/corpora/index.ts';
import { namesIn } from '../io/folders.ts';
import { refuseOverwrite } from '../store/destination.ts';
import { readManifest } from '../store/model-folder.ts';
import { compare } from '../metrics/compare.ts';
import type { ScoreOptions } from '../metrics/test-set.ts';
import { train, type TrainOptions } from '../train/train.ts';
import { plotResults, tabulateResults, type VariantResult } from './report.ts';
import { readVariants } from './variants.ts';

export interface AblateOptions extends Omit<TrainOptions, 'recipe'>, ScoreOptions {
  /** A JSON file that lists them. The first is the one that the others are compared with. */
  variants: string;
  /** The corpus to score on. */
  test: string | string[];
}

const WORK = 'tsuji-ablation-work';
const OWN_NAME = new RegExp(`^(${WORK}|table\\.md|plot\\.svg|variant-\\d+\\.txt)$`);

/** Trains and scores each variant, doing each stage that they share once. Writes a table, a plot and the translations. */
export async function ablate(given: AblateOptions): Promise<VariantResult[]> {
  const { out, corpus = [], mono = [], dictionary = [], onProgress } = given;
  const variants = readVariants(given.variants);
  const earlier = namesIn(out);
  if (!earlier.every((name) => OWN_NAME.test(name))) {
    throw new UserError(`${out} holds other files. Choose another --out`);
  }
  for (const path of [out, ...earlier.map((name) => join(out, name))]) refuseOverwrite(path);
  const options = { ...given, ...(await corpusLanguages([corpus].flat(), given)) };
  const [test, ...more] = await readCorpora([options.test].flat(), options);
  if (more.length > 0) throw new UserError('give one --test corpus');
  // A mistake in the scoring options should not wait until all is trained.
  await compare([test.source, test.source], test.targets, { ...options, samples: 1 });

  const work = join(out, WORK);
  mkdirSync(work, { recursive: true, mode: 0o700 });
  const outputs: string[][] = [];
  for (const variant of variants) {
    onProgress?.({
      type: 'note',
      message: `Variant ${outputs.length + 1} of ${variants.length}: ${variant.name}`,
    });
    const model = join(work, 'model');
    await train({
      ...options,
      corpus: [corpus, variant.corpus].flat(),
      mono: [...mono, ...variant.mono],
      dictionary: [...dictionary, ...variant.dictionary],
      recipe: variant.recipe,
      out: model,
      cache: options.cache ?? join(work, 'stages'),
    });
    // The memory would hide what the variants do.
    const use = { rerank: variant.rerank, restore: variant.restore, memory: false, threads: options.threads };
    const output = await text(translateStream(model, readManifest(model), [test.source], use));
    outputs.push(output.split('\n').slice(0, -1));
    await writeAtomically(join(out, `variant-${outputs.length}.txt`), output);
  }
  const scores = await compare(outputs, test.targets, options);
  const results = variants.map(({ name }, at) => ({ name, scores: scores[at] }));
  await writeAtomically(join(out, 'table.md'), tabulateResults(results));
  await writeAtomically(join(out, 'plot.svg'), plotResults(results));
  rmSync(work, { recursive: true });
  return results;
}
