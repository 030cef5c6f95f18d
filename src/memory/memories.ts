/** All the pairs that a translator can draw on, without those that are struck out. */
import { unpack } from '../base/packed.ts';
import type { AttachedMemory } from './attached.ts';
import type { CorrectedPairs } from './corrections/corrected-pairs.ts';
import type { TargetWays } from './exact/adapt.ts';
import { ExactMatches } from './exact/exact.ts';
import { Memory } from './memory.ts';
import { Matches } from './near/matches.ts';
import { type Pair, type PairFilter, pairKey } from './pairs.ts';
import { phrasePattern } from './phrase-pattern.ts';

export interface MemoriesParts {
  own: Memory | undefined;
  corrections: CorrectedPairs;
  attached: AttachedMemory | undefined;
  ways: TargetWays;
  /** False leaves only the corrections to be recalled. */
  recalls: boolean;
}

export interface Examples {
  examples: (Pair & { file?: string })[];
  /** How many different pairs there are in all. */
  total: number;
}

export class Memories {
  readonly near: Matches;
  readonly exact: ExactMatches;
  private readonly own: Memory | undefined;
  private struck = new Set<string>();

  constructor({ own, corrections, attached, ways, recalls }: MemoriesParts) {
    this.own = own;
    const fields = attached && unpack(attached);
    const added = fields && new Memory(fields, fields, 'attached');
    const stores = [added, corrections, own].filter((store) => store !== undefined);
    const isLive: PairFilter = (pair, store) => store === corrections || !this.isStruck(pair);
    this.exact = new ExactMatches(recalls ? stores : [corrections], isLive, ways);
    this.near = new Matches(
      stores,
      (pair, store) => isLive(pair, store) && !(store === own && corrections.overrules(pair)),
    );
  }

  setStruck(pairs: readonly Pair[]): void {
    this.struck = new Set(pairs.map(pairKey));
  }

  /** The first `limit` different training pairs that hold both sides of a phrase. The rest are only counted, if asked. */
  examples({ source, target }: Pair, limit: number, { counts = false } = {}): Examples {
    const [examples, seen]: [Examples['examples'], Set<string>] = [[], new Set()];
    for (const pair of this.own?.holding(phrasePattern(source), phrasePattern(target)) ?? []) {
      if (examples.length >= limit && !counts) break;
      if (this.isStruck(pair) || seen.size === seen.add(pairKey(pair)).size) continue;
      if (examples.length < limit)
        examples.push({ source: pair.source, target: pair.target, ...(pair.file && { file: pair.file }) });
    }
    return { examples, total: seen.size };
  }

  private isStruck(pair: Pair): boolean {
    return this.struck.size > 0 && this.struck.has(pairKey(pair));
  }
}
