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

/** Keeps the worthiest `share` of a table's entries, and no fewer than `least`. */
export const cutSchema = z.strictObject({
  share: z.number().positive().max(1).default(1),
  least: count(1, 2 ** 31, 1),
});

export type Cut = z.infer<typeof cutSchema>;

export const quotaOf = ({ share, least }: Cut, size: number): number =>
  Math.min(size, Math.max(least, Math.ceil(share * size)));
