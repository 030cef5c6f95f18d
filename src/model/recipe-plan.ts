/** A recipe as it is written: perhaps on top of another, and with changes for certain corpora. */
import { z } from 'zod';
import { UserError } from '../base/errors.ts';
import { primaryLanguage } from '../text/languages/language-code.ts';
import { type Recipe, recipeSchema } from './recipe.ts';

/** What is known of the corpus. The last two are measured once the words are aligned. */
export interface CorpusFacts {
  from: string;
  to: string;
  pretokenized?: boolean;
  reordering?: number;
  /** The share of the target's words that occur once, which is how often a new text has one that it lacks. */
  rareWords?: number;
}

type Settings = Record<string, unknown>;

/** Keys that are used before the corpus is aligned. */
const EARLY_KEYS = ['source', 'target', 'wordParts', 'segmentation', 'corpus', 'alignments'];

const overrideSchema = z
  .strictObject({
    when: z.strictObject({
      from: z.array(z.string()).optional(),
      to: z.array(z.string()).optional(),
      pretokenized: z.boolean().optional(),
      minReordering: z.number().min(0).max(1).optional(),
      minRareWords: z.number().min(0).max(1).optional(),
    }),
    set: z.record(z.string(), z.unknown()),
  })
  .refine(
    ({ when, set }) =>
      (when.minReordering ?? when.minRareWords) === undefined || EARLY_KEYS.every((key) => !(key in set)),
    `the corpus is measured too late to change ${EARLY_KEYS.join(', ')}`,
  );

const fileSchema = z.looseObject({
  extends: z.string().optional(),
  overrides: z.array(overrideSchema).default([]),
});

type Layer = z.infer<typeof overrideSchema>;

const isSettings = (value: unknown): value is Settings =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Objects merge key by key, unless the change gives another `type`. Everything else is replaced. */
function merge(base: unknown, change: unknown): unknown {
  if (!isSettings(base) || !isSettings(change) || ('type' in change && change.type !== base.type))
    return change;
  const changed = Object.entries(change).map(([key, value]) => [key, merge(base[key], value)]);
  return { ...base, ...Object.fromEntries(changed) };
}

/** Parses `value`, or throws a message that names each faulty key. */
export function validate<T>(schema: z.ZodType<T>, value: unknown, name: string): T {
  // Compiling a schema takes longer than one reading without.
  const result = schema.safeParse(value, { reportInput: true, jitless: true });
  if (result.success) return result.data;
  const faults = result.error.issues.map(({ path, message, input }) => {
    const found = typeof input === 'object' || input === undefined ? '' : ` (found ${JSON.stringify(input)})`;
    return `${path.length > 0 ? `${z.core.toDotPath(path)}: ` : ''}${message}${found}`;
  });
  throw new UserError(`${name}: ${faults.join('; ')}`);
}

const isAmong = (codes: string[], code: string): boolean =>
  codes.map(primaryLanguage).includes(primaryLanguage(code));

/** Whether every condition that is given is met. One on a measure is not met until that is taken. */
function holds(
  when: Layer['when'],
  { from, to, pretokenized = false, reordering = -1, rareWords = -1 }: CorpusFacts,
): boolean {
  if (when.from && !isAmong(when.from, from)) return false;
  if (when.to && !isAmong(when.to, to)) return false;
  if (when.pretokenized !== undefined && when.pretokenized !== pretokenized) return false;
  return reordering >= (when.minReordering ?? -1) && rareWords >= (when.minRareWords ?? -1);
}

export class RecipePlan {
  readonly name: string;
  private readonly layers: Layer[];

  private constructor(name: string, layers: Layer[]) {
    this.name = name;
    this.layers = layers;
  }

  /** Checks every override too, so that no fault waits until training is under way. */
  static parse(name: string, json: unknown, loadBase: (name: string) => RecipePlan): RecipePlan {
    const { extends: base, overrides, ...set } = validate(fileSchema, json, `recipe ${name}`);
    const inherited = base === undefined ? [] : loadBase(base).layers;
    const plan = new RecipePlan(name, [...inherited, { when: {}, set }, ...overrides]);
    for (const { when } of plan.layers) {
      const early = {
        from: when.from?.[0] ?? 'und',
        to: when.to?.[0] ?? 'und',
        pretokenized: when.pretokenized,
      };
      plan.resolve(early);
      plan.resolve({ ...early, reordering: when.minReordering ?? 1, rareWords: when.minRareWords ?? 1 });
    }
    return plan;
  }

  resolve(facts: CorpusFacts): Recipe {
    const chosen = this.layers.filter(({ when }) => holds(when, facts));
    return validate(recipeSchema, chosen.map(({ set }) => set).reduce(merge, {}), `recipe ${this.name}`);
  }
}
