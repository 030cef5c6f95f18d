import { z } from 'zod';

/** A setting that is a whole number in a range. */
export function count(least: number, most: number, fallback: number): z.ZodDefault<z.ZodInt> {
  return z.int().min(least).max(most).default(fallback);
}
