import { z } from 'zod';

export const alignerSchema = z.strictObject({
  ibm1Iterations: z.int().min(1).max(100).default(4).describe('Rounds of IBM Model 1'),
  hmmIterations: z.int().min(0).max(100).default(4).describe('Rounds of the HMM, after IBM Model 1'),
  agreement: z.boolean().default(true).describe('Count a link only as far as both directions believe in it'),
  nullProbability: z
    .number()
    .min(0.001)
    .max(0.9)
    .default(0.2)
    .describe("The HMM's chance that a word translates nothing"),
  smoothing: z
    .number()
    .min(0.001)
    .max(10_000)
    .default(5)
    .describe('Imagined occurrences of each word, spread evenly over all translations'),
  threshold: z
    .number()
    .gt(0)
    .lt(1)
    .default(0.4)
    .describe('The least probability of a link in the `posterior` symmetrisation'),
});

export type AlignerSettings = z.infer<typeof alignerSchema>;
