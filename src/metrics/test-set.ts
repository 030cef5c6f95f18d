import { UserError } from '../base/errors.ts';
import { range } from '../base/lists.ts';
import { VERSION } from '../base/version.ts';
import { LineEncoder, type TextOptions } from './line-encoder.ts';
import { sumStatistics, type TextMetric, type WordMetric } from './metric.ts';
import { DEFAULT_METRICS, type MetricName, METRICS } from './table.ts';
import { signatureName, type TokenizerName, TOKENIZERS, unspacedTokenizer } from './tokenizers.ts';

export type SegmentTexts = readonly string[];

export interface ScoreOptions extends TextOptions {
  /** BLEU and chrF unless given. */
  metrics?: readonly MetricName[];
  /** Unless given: `13a`, for TER and punctuation `none`, or what unspaced references need. It does not affect chrF. */
  tokenize?: TokenizerName;
}

export interface Score {
  metric: MetricName;
  /** As papers print it, such as `chrF2`. */
  name: string;
  score: number;
  /** Scores are comparable only if their settings, listed here, agree. */
  signature: string;
  /** The figures behind the score, such as BLEU's precisions and brevity penalty. */
  details?: string;
}

function lookUp<T>(table: Record<string, T>, name: string, kind: string): T {
  if (Object.hasOwn(table, name)) return table[name];
  throw new UserError(`unknown ${kind} "${name}". Choose from ${Object.keys(table).join(', ')}`);
}

const isLines = (value: unknown): boolean =>
  Array.isArray(value) && value.findIndex((line) => typeof line !== 'string') < 0;

function checkShapes(systems: readonly SegmentTexts[], references: readonly SegmentTexts[]): void {
  const shape = 'Give one array for each reference translation, with one string for each hypothesis';
  if (!systems.every(isLines)) throw new UserError('the hypotheses must be an array of strings');
  if (!Array.isArray(references) || references.length === 0 || !references.every(isLines)) {
    throw new UserError(`the references have the wrong shape. ${shape}`);
  }
  for (const { length } of systems) {
    const other = references.findIndex((lines) => lines.length !== length);
    if (other >= 0) {
      const counts = `${length} hypotheses, but reference ${other + 1} has ${references[other].length}`;
      throw new UserError(`the numbers of lines differ: ${counts}. ${shape}`);
    }
    if (length === 0) throw new UserError('there are no lines to score');
  }
}

/** One metric over the references of a test set, as text. */
export class TestSet {
  readonly metric: WordMetric;
  private readonly name: MetricName;
  private readonly definition: TextMetric;
  private readonly references: readonly SegmentTexts[];
  private readonly encoder: LineEncoder;

  constructor(
    name: MetricName,
    references: readonly SegmentTexts[],
    encoder: LineEncoder,
    metric: WordMetric,
  ) {
    this.name = name;
    this.definition = METRICS[name];
    this.references = references;
    this.encoder = encoder;
    this.metric = metric;
  }

  /** The statistics of every segment, one after another. */
  statistics(hypotheses: SegmentTexts): Float64Array {
    const { metric } = this;
    const all = new Float64Array(hypotheses.length * metric.size);
    hypotheses.forEach((_, segment) =>
      metric.statistics(
        segment,
        this.encoder.encode(hypotheses, segment, 'the hypotheses'),
        all,
        segment * metric.size,
      ),
    );
    return all;
  }

  /** `sampling` adds fields to the signature. */
  report(statistics: Float64Array, sampling: string[] = []): Score {
    const { definition, metric, references } = this;
    const sum = sumStatistics(statistics, metric.size, range(references[0].length));
    const signature = [
      `nrefs:${references.length}`,
      ...sampling,
      ...this.encoder.signature(),
      `version:tsuji-${VERSION}`,
    ].join('|');
    const score = { metric: this.name, name: definition.label, score: metric.score(sum), signature };
    return definition.details ? { ...score, details: definition.details(sum) } : score;
  }
}

async function openTestSet(
  name: MetricName,
  references: readonly SegmentTexts[],
  options: ScoreOptions,
): Promise<TestSet> {
  const definition = lookUp<TextMetric>(METRICS, name, 'metric');
  const needed =
    definition.unit === 'character' || definition.marksOnly ? undefined : unspacedTokenizer(references[0]);
  const tokenizer = options.tokenize ?? needed ?? definition.tokenizer ?? '13a';
  const tokenize = await lookUp(TOKENIZERS, tokenizer, 'tokeniser')();
  const encoder = new LineEncoder(definition, { name: signatureName(tokenizer), tokenize }, options);
  const bySegment = references[0].map((_, segment) =>
    references.map((lines, index) => encoder.encode(lines, segment, `reference ${index + 1}`)),
  );
  return new TestSet(name, references, encoder, await definition.create(bySegment, encoder.words));
}

/** A test set for each chosen metric, once the arguments are known to be sound. */
export async function openTestSets(
  systems: readonly SegmentTexts[],
  references: readonly SegmentTexts[],
  options: ScoreOptions,
): Promise<TestSet[]> {
  checkShapes(systems, references);
  const names = [...new Set(options.metrics ?? DEFAULT_METRICS)];
  return Promise.all(names.map((name) => openTestSet(name, references, options)));
}
