import { UserError } from '../../base/errors.ts';
import type { SearchModels } from '../../search/features/feature.ts';
import type { TargetIds } from '../../text/target-ids.ts';
import type { TextModel } from '../../text/text-model.ts';
import { type Range, surfaceOf, type Token } from '../../text/tokens/token.ts';
import { type Pair, segmentKey, type SegmentStore } from '../memory.ts';
import { GrowingIndex } from '../near/growing-index.ts';
import type { NearIndex } from '../near/near-index.ts';
import type { PairAligner } from '../pair-aligner.ts';
import { extractPhrases } from './extract.ts';
import { CorrectionPhrases } from './phrases.ts';
import { CorrectionCache } from './word-cache.ts';

/** In characters, for each side. */
export const LONGEST_CORRECTION = 20_000;

export interface CorrectionContext {
  models: SearchModels;
  source: TextModel;
  target: TextModel;
  aligner: PairAligner;
  ids: TargetIds;
}

/** The pair as it is stored. A translation has one line, as its source has. */
export function checkCorrection({ source, target }: Pair): Pair {
  if (typeof source !== 'string' || typeof target !== 'string' || !source.trim() || !target.trim())
    throw new UserError('a correction needs both a source and a target');
  if (Math.max(source.length, target.length) > LONGEST_CORRECTION)
    throw new UserError(`a correction may have at most ${LONGEST_CORRECTION} characters on each side`);
  return { source: source.trim(), target: target.trim() };
}

const placeholdersIn = (tokens: readonly Token[], range: Range): string =>
  tokens
    .slice(...range)
    .flatMap(({ text, verbatim }) => (verbatim ? text : []))
    .sort()
    .join(' ');

/** The corrections that a model has learnt since training: one translation for each source, and the phrases and words in them. */
export class Corrections implements SegmentStore {
  readonly origin = 'correction';
  readonly phrases: CorrectionPhrases;
  readonly cache: CorrectionCache;
  private readonly context: CorrectionContext;
  private readonly targets = new Map<string, string>();
  /** Every source that has ever had a correction, in the order of `near`. */
  private readonly sources: string[] = [];
  private readonly indexed = new Set<string>();
  private readonly near = new GrowingIndex();

  constructor(context: CorrectionContext) {
    this.context = context;
    this.phrases = new CorrectionPhrases(context.models.tables[0]);
    this.cache = new CorrectionCache(context.models.languageModels[0]);
  }

  get size(): number {
    return this.targets.size;
  }

  translationOf(segment: string): string | undefined {
    return this.size === 0 ? undefined : this.targets.get(segmentKey(segment));
  }

  nearIndexes(): NearIndex[] {
    return this.near.indexes();
  }

  pairAt(id: number): Pair | undefined {
    const source = this.sources[id];
    const target = this.targets.get(source);
    return target === undefined ? undefined : { source, target };
  }

  /** Takes the place of any earlier correction of the same source. */
  learn(pair: Pair): void {
    const { source, target } = checkCorrection(pair);
    this.set(segmentKey(source), target);
  }

  /** Learns and forgets only what differs. */
  replace(pairs: readonly Pair[]): void {
    const wanted = new Map(
      pairs.map(checkCorrection).map(({ source, target }) => [segmentKey(source), target]),
    );
    for (const source of this.targets.keys()) if (!wanted.has(source)) this.set(source, undefined);
    for (const [source, target] of wanted) this.set(source, target);
  }

  private set(source: string, target: string | undefined): void {
    const old = this.targets.get(source);
    if (old === target) return;
    if (old !== undefined) this.count(source, old, -1);
    if (target === undefined) return void this.targets.delete(source);
    this.count(source, target, 1);
    this.targets.set(source, target);
    if (this.indexed.has(source)) return;
    this.indexed.add(source);
    this.sources.push(source);
    this.near.add(source);
  }

  private count(sourceText: string, targetText: string, change: number): void {
    const { aligner, ids } = this.context;
    const target = this.context.target.read(targetText);
    const aligned = aligner.align(this.context.source.read(sourceText), target);
    const words = Int32Array.from(target, (token) => ids.learn(token.text, surfaceOf(token, targetText)));
    const pairs = extractPhrases(aligned, aligner.lexicon).filter(
      (pair) => placeholdersIn(aligned.source, pair.source) === placeholdersIn(target, pair.target),
    );
    this.phrases.count(aligned.source, words, pairs, change);
    this.cache.count(words, change);
  }
}
