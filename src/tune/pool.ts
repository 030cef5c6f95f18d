import { hashRange } from '../base/hash.ts';
import { bitsOf, FloatList, IntList, topIndices, withRoom } from '../base/lists.ts';
import { PairIndex } from '../base/pair-index.ts';
import { SequenceList } from '../base/sequences.ts';
import type { WordMetric } from '../metrics/metric.ts';

/** Translations of dev sentences as tuning sees them. Sentence n's are `starts[n]` up to `starts[n + 1]`. */
export interface CandidatePool {
  featureCount: number;
  statisticCount: number;
  starts: Int32Array;
  values: Float32Array;
  statistics: Float32Array;
}

export class PoolBuilder {
  private readonly starts = new IntList();
  private readonly values = new FloatList();
  private readonly statistics = new FloatList();
  readonly featureCount: number;
  private readonly metric: WordMetric;
  private size = 0;

  constructor(featureCount: number, metric: WordMetric) {
    this.featureCount = featureCount;
    this.metric = metric;
    this.starts.push(0);
  }

  add(sentence: number, words: Int32Array, values: Float64Array): void {
    const { statistics, metric } = this;
    for (let feature = 0; feature < values.length; feature++) this.values.push(values[feature]);
    statistics.items = withRoom(statistics.items, statistics.length + metric.size);
    metric.statistics(sentence, words, statistics.items, statistics.length);
    statistics.length += metric.size;
    this.size++;
  }

  endSentence(): void {
    this.starts.push(this.size);
  }

  fields(): CandidatePool {
    return {
      featureCount: this.featureCount,
      statisticCount: this.metric.size,
      starts: this.starts.view(),
      values: new Float32Array(this.values.view()),
      statistics: new Float32Array(this.statistics.view()),
    };
  }
}

/** Pools rounds of candidates, each given as shards of consecutive sentences, and drops repeats. */
export function poolCandidates(rounds: CandidatePool[][]): CandidatePool {
  const { featureCount, statisticCount } = rounds[0][0];
  const capacity = rounds.flat().reduce((total, { values }) => total + values.length / featureCount, 0);
  const values = new Int32Array(capacity * featureCount);
  const statistics = new Int32Array(capacity * statisticCount);
  const starts = new IntList();
  const seen = new PairIndex();
  let size = 0;
  starts.push(0);
  rounds[0].forEach((shape, shard) => {
    const parts = rounds.map((round) => round[shard]);
    for (let sentence = 0; sentence + 1 < shape.starts.length; sentence++) {
      seen.clear();
      for (const part of parts) {
        const [partValues, partStatistics] = [bitsOf(part.values), bitsOf(part.statistics)];
        for (let at = part.starts[sentence]; at < part.starts[sentence + 1]; at++) {
          const valueHash = hashRange(partValues, at * featureCount, (at + 1) * featureCount);
          const statisticHash = hashRange(partStatistics, at * statisticCount, (at + 1) * statisticCount);
          if (seen.size !== seen.add(valueHash, statisticHash)) continue;
          for (let n = 0; n < featureCount; n++)
            values[size * featureCount + n] = partValues[at * featureCount + n];
          for (let n = 0; n < statisticCount; n++)
            statistics[size * statisticCount + n] = partStatistics[at * statisticCount + n];
          size++;
        }
      }
      starts.push(size);
    }
  });
  return {
    featureCount,
    statisticCount,
    starts: starts.view(),
    values: new Float32Array(values.buffer, 0, size * featureCount),
    statistics: new Float32Array(statistics.buffer, 0, size * statisticCount),
  };
}

/** Each sentence's candidates from both, repeats and all. */
export function joinCandidates(one: CandidatePool, other: CandidatePool): CandidatePool {
  const starts = one.starts.map((start, sentence) => start + other.starts[sentence]);
  const interleave = (column: 'values' | 'statistics', width: number): Float32Array => {
    const joined = new Float32Array(one[column].length + other[column].length);
    for (let sentence = 0, at = 0; sentence + 1 < starts.length; sentence++) {
      for (const part of [one, other]) {
        const own = part[column].subarray(part.starts[sentence] * width, part.starts[sentence + 1] * width);
        joined.set(own, at);
        at += own.length;
      }
    }
    return joined;
  };
  return {
    ...one,
    starts,
    values: interleave('values', one.featureCount),
    statistics: interleave('statistics', one.statisticCount),
  };
}

/** Each sentence's `count` best candidates under `weights`, best first. */
export function selectCandidates(all: CandidatePool, weights: Float64Array, count: number): CandidatePool {
  const { starts, featureCount, statisticCount } = all;
  const chosen = new SequenceList();
  for (let sentence = 0; sentence + 1 < starts.length; sentence++) {
    const scores = new Float64Array(starts[sentence + 1] - starts[sentence]).map((_, at) =>
      modelScore(all, starts[sentence] + at, weights),
    );
    chosen.add(topIndices(scores, count).map((at) => starts[sentence] + at));
  }
  const { items, starts: chosenStarts } = chosen.view();
  const gather = (column: Float32Array, width: number): Float32Array =>
    new Float32Array(items.length * width).map(
      (_, at) => column[items[Math.floor(at / width)] * width + (at % width)],
    );
  return {
    ...all,
    starts: chosenStarts,
    values: gather(all.values, featureCount),
    statistics: gather(all.statistics, statisticCount),
  };
}

export function modelScore(
  { values, featureCount }: CandidatePool,
  candidate: number,
  weights: Float64Array,
): number {
  let score = 0;
  for (let feature = 0, at = candidate * featureCount; feature < featureCount; feature++)
    score += weights[feature] * values[at + feature];
  return score;
}
