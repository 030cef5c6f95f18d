import type { Sequences } from '../../base/sequences.ts';
import type { Forest } from '../../forest/forest.ts';
import type { Lstm } from '../../neural/lstm.ts';
import type { CandidateList } from '../candidate-list.ts';

/** Sets one feature's value for one candidate. `byWord` has each word's share of it, and last the end's. */
export type Assign = (candidate: number, feature: number, value: number, byWord?: Float64Array) => void;

/** Scores a whole list at once, so that it can share work between the candidates. */
export type Judge = (list: CandidateList, assign: Assign) => void;

export interface JudgeContext {
  /** Names a feature, and returns its index. Tuning gives it a weight, which it looks for near `usual`, or else near 0. */
  declare(name: string, usual?: number): number;
  posteriorScale: number;
  /** What judges share with the proposers. */
  search: {
    /** Each list is drawn from it. */
    forest: Forest;
    /** A copy has no spelling. */
    spell(id: number): string;
    /** One for each `network` part, opened on first use. */
    networks: readonly (() => Lstm)[];
  };
}

/** The training pairs as word ids, with their word links. */
export type JudgeCorpus = Record<'source' | 'target' | 'links', Sequences>;

/** A judge that needs nothing but the list. */
export interface JudgeType {
  create(context: JudgeContext): Judge;
}

/** A judge with a part of the model. Stages in `train/parts/judge-stages.ts` make the part. */
export interface StagedJudgeType<Name extends string, Fields extends object> {
  part: Name;
  /** `parts` has the files `NAME`, `NAME-2` and so on. */
  create(context: JudgeContext, parts: Fields[]): Judge;
}

/** A judge that learns its own part, on one thread. */
export interface LearningJudgeType<Name extends string, Fields extends object> extends StagedJudgeType<
  Name,
  Fields
> {
  learn(corpus: JudgeCorpus): Fields;
}

export type AnyJudgeType = Partial<LearningJudgeType<string, object>> &
  Pick<StagedJudgeType<string, object>, 'create'>;
