import { UserError } from '../../base/errors.ts';
import type { SearchModels } from '../../search/features/feature.ts';
import { withoutKeys } from '../../text/frame/stored-keys.ts';
import type { TargetIds } from '../../text/target-ids.ts';
import type { TextModel } from '../../text/text-model.ts';
import { type Range, surfaceOf, type Token } from '../../text/tokens/token.ts';
import type { PairAligner } from '../pair-aligner.ts';
import { labelOf, latestOf, type Pair, segmentKey, type StoredPair } from '../pairs.ts';
import { CorrectedPairs } from './corrected-pairs.ts';
import { extractPhrases } from './extract.ts';
import { CorrectionPhrases } from './phrases.ts';
import { CorrectionCache } from './word-cache.ts';

/** In characters, for each side. */
export const LONGEST_CORRECTION = 20_000;

export interface CorrectionContext {
  /** Called only once there is a correction. */
  models: () => SearchModels;
  source: TextModel;
  target: TextModel;
  aligner: PairAligner;
  ids: TargetIds;
}

/** The pair as it is stored. A translation has one line, as its source has. */
export function checkCorrection(pair: StoredPair): StoredPair {
  const { source, target } = pair;
  if (typeof source !== 'string' || typeof target !== 'string' || !source.trim() || !target.trim())
    throw new UserError('a correction needs both a source and a target');
  if (Math.max(source.length, target.length) > LONGEST_CORRECTION)
    throw new UserError(`a correction may have at most ${LONGEST_CORRECTION} characters on each side`);
  return { source: source.trim(), target: target.trim(), ...labelOf(pair) };
}

const placeholdersIn = (tokens: readonly Token[], range: Range): string =>
  tokens
    .slice(...range)
    .flatMap(({ text, verbatim }) => (verbatim ? text : []))
    .sort()
    .join(' ');

/** The corrections that a model has learnt since training: one translation for each source, and the phrases and words in them. */
export class Corrections {
  readonly pairs = new CorrectedPairs();
  private learnt?: { phrases: CorrectionPhrases; cache: CorrectionCache };
  private readonly context: CorrectionContext;

  constructor(context: CorrectionContext) {
    this.context = context;
  }

  get phrases(): CorrectionPhrases {
    return this.parts().phrases;
  }

  get cache(): CorrectionCache {
    return this.parts().cache;
  }

  get size(): number {
    return this.pairs.size;
  }

  /** Takes the place of any earlier correction of the same source, context and plural form. */
  learn(correction: StoredPair): void {
    const checked = checkCorrection(correction);
    const { target } = checked;
    const laidOut = checked.laidOut ?? { source: checked.source, target };
    const pair = { ...checked, source: segmentKey(checked.source), laidOut };
    const old = this.pairs.put(pair);
    if (old?.target === target) return;
    if (old) this.count(old, -1);
    this.count(pair, 1);
  }

  /** Learns and forgets only what differs. */
  replace(pairs: readonly StoredPair[]): void {
    const latest = latestOf(pairs.map(checkCorrection));
    for (const [key, pair] of this.pairs.all()) {
      if (latest.has(key)) continue;
      this.count(pair, -1);
      this.pairs.remove(key);
    }
    for (const pair of latest.values()) this.learn(pair);
  }

  private count(pair: Pair, change: number): void {
    const { source: sourceText, target: targetText } = withoutKeys(pair);
    const { aligner, ids } = this.context;
    const target = this.context.target.read(targetText);
    const aligned = aligner.align(this.context.source.read(sourceText), target);
    const words = Int32Array.from(target, (token) => ids.learn(token.text, surfaceOf(token, targetText)));
    const pairs = extractPhrases(aligned, aligner.lexicon).filter(
      (pair) => placeholdersIn(aligned.source, pair.source) === placeholdersIn(target, pair.target),
    );
    this.phrases.count(aligned.source, words, pairs, change);
    // A word that is taught alone with a capital is also taught as a name.
    if (aligned.source.length === 1 && /^\p{Lu}\p{Ll}+$/u.test(sourceText))
      this.phrases.count([{ ...aligned.source[0], text: sourceText, isName: true }], words, pairs, change);
    this.cache.count(words, change);
  }

  private parts(): { phrases: CorrectionPhrases; cache: CorrectionCache } {
    if (this.learnt) return this.learnt;
    const { tables, languageModels } = this.context.models();
    return (this.learnt = {
      phrases: new CorrectionPhrases(tables[0]),
      cache: new CorrectionCache(languageModels[0]),
    });
  }
}
