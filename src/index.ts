import { loadModel } from './formats/model-folder.ts';
import { Translator as PortableTranslator } from './translate/translator.ts';

export { UserError } from './base/errors.ts';
export type { Progress } from './jobs/stages.ts';
export type { Manifest } from './model/manifest.ts';
export type { Recipe } from './model/recipe.ts';
export { train, type TrainOptions } from './train/train.ts';
export type { Phrase, Translation } from './translate/translation.ts';

export class Translator extends PortableTranslator {
  /** Opens the model folder that `train` wrote. */
  static async load(folder: string): Promise<Translator> {
    return this.fromModel(loadModel(folder));
  }
}
