import { z } from 'zod';
import { count, distinct } from '../base/settings.ts';

export const neuralSchema = z.strictObject({
  /** A network for each. */
  directions: distinct(z.enum(['left-to-right', 'right-to-left'])).default([
    'left-to-right',
    'right-to-left',
  ]),
  size: z.int().min(16).max(512).multipleOf(16).default(96),
  /** Training goes through the corpus this often, or until it has seen `maxWords` target words. */
  epochs: z.number().positive().max(100).default(10),
  maxWords: count(1, 2_000_000_000, 2_400_000),
  dropout: z.number().min(0).max(0.9).default(0.1),
  /** Each step shrinks the weights by this share of its rate (Loshchilov and Hutter 2019). */
  decay: z.number().min(0).max(1).default(0.06),
  rate: z.number().positive().max(0.1).default(0.01),
});

export type NeuralSettings = z.infer<typeof neuralSchema>;
