import { z } from 'zod';
import { count } from '../base/settings.ts';
import { objectiveSchema } from '../metrics/objective.ts';
import { type OptimizerName, OPTIMIZERS } from './optimize.ts';

export const tuningSchema = z.strictObject({
  metrics: objectiveSchema,
  method: z.enum(Object.keys(OPTIMIZERS) as OptimizerName[]).default('mert'),
  /** Times the dev set is translated and the weights set again. */
  rounds: count(0, 100, 4),
  /** Candidates taken for each sentence in each round. */
  candidates: count(1, 10_000, 100),
  /** Runs of the optimiser whose weights are averaged. */
  runs: count(1, 100, 2),
  /** Each run sees its own resample of the dev set, so that what fits only a few sentences averages out. */
  resample: z.boolean().default(false),
  /** Each run begins at the optimum of a smoothed metric. With dozens of weights, a search alone gets lost in noise. */
  warmStart: z.boolean().default(false),
  /** How far the weights go from their start to the dev set's optimum, much of which is noise. */
  share: z.number().positive().max(1).default(1),
  /** Longer dev sentences are left out. */
  maxLength: count(1, 250, 100),
});

export type TuningSettings = z.infer<typeof tuningSchema>;
