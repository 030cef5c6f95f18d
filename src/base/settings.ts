import { z } from 'zod';

/** A setting that is a whole number in a range. */
export function count(least: number, most: number, fallback: number): z.ZodDefault<z.ZodInt> {
  return z.int().min(least).max(most).default(fallback);
}

/** A setting that lists one or more things, each once. */
export function distinct<Item extends z.ZodType>(item: Item): z.ZodArray<Item> {
  return z
    .array(item)
    .min(1)
    .refine((items) => new Set(items).size === items.length, 'something is listed twice');
}
