import { copies, phrases, words } from './counts.ts';
import { distortion } from './distortion.ts';
import type { Feature, FeatureFactory, SearchModels } from './feature.ts';
import { languageModels } from './language-model.ts';
import { reordering } from './reordering.ts';
import { ruleScores } from './rule-scores.ts';

const FEATURES = {
  rules: ruleScores,
  lm: languageModels,
  words,
  phrases,
  unknown: copies,
  distortion,
  reordering,
} satisfies Record<string, FeatureFactory>;

export type FeatureName = keyof typeof FEATURES;

export const FEATURE_NAMES = Object.keys(FEATURES) as FeatureName[];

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
    initialWeights.push(weight);
    return names.push(name) - 1;
  };
  return { features: chosen.flatMap((name) => FEATURES[name](models, declare)), names, initialWeights };
}
