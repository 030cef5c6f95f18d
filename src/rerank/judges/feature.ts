import type { Declare } from '../../search/features/feature.ts';
import type { HypothesisList } from '../candidate-list.ts';

/** Sets one value of one hypothesis. */
export type Assign = (hypothesis: number, feature: number, value: number) => void;

/** Scores a whole list at once, so that it can share work between the hypotheses. */
export type RerankFeature = (list: HypothesisList, assign: Assign) => void;

/** The model files that second-pass features can ask for. Training builds those that a recipe's features name. */
export type RerankPart =
  'ibm1' | 'ibm3' | 'association' | 'questions' | 'word-order' | 'block-order' | 'rerank-lm' | 'network';

export interface RerankContext {
  /** The files of the feature's `part`. */
  parts: <T extends object>() => T[];
  declare: Declare;
  posteriorScale: number;
}

export interface RerankFeatureType {
  part?: RerankPart;
  create(context: RerankContext): RerankFeature;
}
