import { z } from 'zod';
import { alignerSchema } from '../align/settings.ts';
import { SYMMETRIZATIONS } from '../align/symmetrize.ts';
import { count, cutSchema, distinct } from '../base/settings.ts';
import { MAX_ORDER } from '../lm/ngram-trie.ts';
import { rerankSchema } from '../rerank/settings.ts';
import { needsLengths } from '../rules/scoring/scores.ts';
import { rulesSchema } from '../rules/settings.ts';
import { MAX_TRAINING_LENGTH } from '../rules/extraction/span-pair.ts';
import { FEATURE_NAMES, PHRASE_SEARCH_FEATURES } from '../search/features/index.ts';
import { searchSchema } from '../search/settings.ts';
import { segmenterSchema } from '../text/segmenters/index.ts';
import { textSchema } from '../text/settings.ts';
import { type ViewName, VIEWS } from '../text/views.ts';
import { wordPartsSchema } from '../text/word-parts/learn.ts';
import { tuningSchema } from '../tune/settings.ts';

const alignmentSchema = z.discriminatedUnion('type', [
  alignerSchema.extend({
    type: z.literal('hmm'),
    view: z.enum(Object.keys(VIEWS) as ViewName[]).default('surface'),
    symmetrize: distinct(z.enum(SYMMETRIZATIONS)).default(['grow-diag-final-and']),
  }),
  z.strictObject({ type: z.literal('cla') }),
]);

const searchKeys = {
  rules: rulesSchema.prefault({ type: 'phrase' }),
  features: distinct(z.enum(FEATURE_NAMES)),
  search: searchSchema.prefault({ type: 'phrase' }),
};

const keysSchema = z.strictObject({
  description: z.string().default(''),
  source: textSchema.prefault({}),
  target: textSchema.prefault({}),
  wordParts: wordPartsSchema.nullable().default(null),
  segmentation: z
    .strictObject({
      segmenters: z.array(segmenterSchema).min(1).max(8),
      join: z.enum(['lattice', 'confusion-network']).default('lattice'),
      tables: z.enum(['separate', 'pooled']).default('separate'),
    })
    .nullable()
    .default(null),
  speech: z
    .strictObject({
      beam: z.number().min(0).default(7),
      density: z.number().min(1).default(8),
    })
    .prefault({}),
  corpus: z
    .strictObject({
      maxLength: count(1, MAX_TRAINING_LENGTH, 100),
      maxRatio: z.number().min(1).default(9),
    })
    .prefault({}),
  alignments: z
    .array(alignmentSchema)
    .min(1)
    .prefault([{ type: 'hmm' }]),
  ...searchKeys,
  lm: z
    .strictObject({
      order: count(1, MAX_ORDER, 5),
      cut: cutSchema.prefault({}),
      rounded: z.boolean().default(false),
      webCounts: z
        .strictObject({ order: count(1, MAX_ORDER, 5), minCount: count(1, 2 ** 40, 1) })
        .prefault({}),
    })
    .prefault({}),
  tuning: tuningSchema.prefault({}),
  rerank: rerankSchema
    .extend({ tuning: tuningSchema.prefault({}), rival: z.strictObject(searchKeys).nullable().default(null) })
    .nullable()
    .default(null),
  matches: z
    .strictObject({ count: count(1, 50, 5), least: count(1, 99, 50) })
    .nullable()
    .default(null),
  learning: z.strictObject({ sentences: count(0, 100_000, 0) }).prefault({}),
  tiesNegations: z.boolean().default(false),
  similarWords: z.boolean().default(false),
  transliteration: z
    .strictObject({ order: count(1, MAX_ORDER, 4) })
    .nullable()
    .default(null),
  restore: z
    .strictObject({ order: count(2, MAX_ORDER, 4) })
    .nullable()
    .default(null),
});

export type Recipe = z.infer<typeof keysSchema>;

/** Settings that are sound alone but cannot work together: the key to blame, and why. */
type Conflict = [key: string, problem: string];

function* searchConflicts({
  rules,
  search,
  features,
}: Pick<Recipe, keyof typeof searchKeys>): Iterable<Conflict> {
  if (rules.type === 'hierarchical' && search.type !== 'chart') {
    yield ['search.type', 'hierarchical rules need chart search'];
  }
  if (rules.type === 'hierarchical' && needsLengths(rules.scores)) {
    yield ['rules.scores', 'fertility scores need rules of type phrase'];
  }
  const phraseOnly = features.filter((name) => PHRASE_SEARCH_FEATURES.includes(name));
  if (search.type === 'chart' && phraseOnly.length > 0) {
    yield ['features', `only phrase search has ${phraseOnly.join(', ')}`];
  }
}

function* conflicts({ rerank, ...main }: Recipe): Iterable<Conflict> {
  yield* searchConflicts(main);
  for (const [key, problem] of rerank?.rival ? searchConflicts(rerank.rival) : [])
    yield [`rerank.rival.${key}`, problem];
  if (rerank?.tuning.method === 'forest-mert') {
    yield ['rerank.tuning.method', 'the second pass has lists, not forests'];
  }
}

/** A whole system. docs/recipes.md describes each key. */
export const recipeSchema: z.ZodType<Recipe> = keysSchema.check(({ value, issues }) => {
  if (issues.length > 0) return;
  for (const [key, message] of conflicts(value)) {
    issues.push({ code: 'custom', path: key.split('.'), message, input: undefined });
  }
});
