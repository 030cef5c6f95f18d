import { copies, glue, phrases, words } from './counts.ts';
import { distortion, signedDistortion } from './distortion.ts';
import type { Feature, FeatureFactory, SearchModels } from './feature.ts';
import { input } from './input.ts';
import { languageModels } from './language-model.ts';
import { matchPieces } from './match-pieces.ts';
import { nullWord } from './null-word.ts';
import { reordering } from './reordering.ts';
import { ruleScores } from './rule-scores.ts';

const FEATURES = {
  rules: ruleScores,
  lm: languageModels,
  words,
  phrases,
  unknown: copies,
  input,
  glue,
  distortion,
  'signed-distortion': signedDistortion,
  reordering,
  'null-word': nullWord,
  matches: matchPieces,
} satisfies Record<string, FeatureFactory>;

export type FeatureName = keyof typeof FEATURES;

export const FEATURE_NAMES = Object.keys(FEATURES) as FeatureName[];

/** These judge the order of phrases, and mean nothing in chart search. */
export const PHRASE_SEARCH_FEATURES: FeatureName[] = [
  'distortion',
  'signed-distortion',
  'reordering',
  'null-word',
];

/** Whether a value tells how a translation was put together, and not what it says, reads or was taught. */
export const isAboutRules = (name: string): boolean => !/^(?:lm|words|unknown|input|learnt)\b/.test(name);

export interface FeatureSet {
  features: Feature[];
  /** By value; a feature function may have several. */
  names: string[];
  initialWeights: number[];
}

export function createFeatures(chosen: readonly FeatureName[], models: SearchModels): FeatureSet {
  const names: string[] = [];
  const initialWeights: number[] = [];
  const declare = (name: string, weight: number): number => {
    if (names.includes(name)) return names.indexOf(name);
    initialWeights.push(weight);
    return names.push(name) - 1;
  };
  const factories = [...chosen.map((name) => FEATURES[name]), ...(models.extras ?? [])];
  const features = factories.flatMap((create) => create(models, declare));
  if (models.reserved) features.push({ reserved: models.reserved });
  return { features, names, initialWeights };
}
