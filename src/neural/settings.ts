import { z } from 'zod';
import { count, distinct } from '../base/settings.ts';

export const neuralSchema = z.strictObject({
  /** A network for each; a `monolingual` one only where there is text without a source. */
  directions: distinct(z.enum(['left-to-right', 'right-to-left', 'inverse', 'monolingual']))
    .refine((all) => all.some((one) => one !== 'monolingual'), 'one of them must read the source')
    .default(['left-to-right', 'right-to-left']),
  /** How many networks each direction has. Their scores are averaged. */
  copies: count(1, 16, 1),
  /** The networks of the first two directions each look for so many candidates in the search's forest. */
  beam: count(0, 1000, 0),
  size: z.int().min(16).max(512).multipleOf(16).default(96),
  /** So many of each side's commonest words get a vector of their own. */
  vocabulary: count(1, 60_000, 30_000),
  /** Training goes through the corpus this often, or until it has seen `maxWords` target words. */
  epochs: z.number().positive().max(100).default(10),
  maxWords: count(1, 2_000_000_000, 2_400_000),
  /** However many words that is. */
  leastEpochs: z.number().min(0).max(100).default(0),
  /** On a corpus of under 600,000 words it is raised, up to 0.4. */
  dropout: z.number().min(0).max(0.9).default(0.1),
  /** Each step shrinks the weights by this share of its rate (Loshchilov and Hutter 2019). */
  decay: z.number().min(0).max(1).default(0.06),
  rate: z.number().positive().max(0.1).default(0.01),
});

export type NeuralSettings = z.infer<typeof neuralSchema>;
export type Direction = NeuralSettings['directions'][number];
