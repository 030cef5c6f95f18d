import { hashRange } from '../base/hash.ts';
import { FloatList, IntList, withRoom } from '../base/lists.ts';
import { PairIndex } from '../base/pair-index.ts';
import type { WordMetric } from '../metrics/metric.ts';

/** Translations of dev sentences as tuning sees them. Sentence n's are `starts[n]` up to `starts[n + 1]`. */
export interface Candidates {
  featureCount: number;
  statisticCount: number;
  starts: Int32Array;
  values: Float32Array;
  statistics: Float32Array;
}

export class CandidateList {
  private readonly starts = new IntList();
  private readonly values = new FloatList();
  private readonly statistics = new FloatList();
  private readonly featureCount: number;
  private readonly metric: WordMetric;
  private size = 0;

  constructor(featureCount: number, metric: WordMetric) {
    this.featureCount = featureCount;
    this.metric = metric;
    this.starts.push(0);
  }

  add(sentence: number, words: Int32Array, values: Float64Array): void {
    const { statistics, metric } = this;
    for (const value of values) this.values.push(value);
    statistics.items = withRoom(statistics.items, statistics.length + metric.size);
    metric.statistics(sentence, words, statistics.items, statistics.length);
    statistics.length += metric.size;
    this.size++;
  }

  endSentence(): void {
    this.starts.push(this.size);
  }

  fields(): Candidates {
    return {
      featureCount: this.featureCount,
      statisticCount: this.metric.size,
      starts: this.starts.view(),
      values: new Float32Array(this.values.view()),
      statistics: new Float32Array(this.statistics.view()),
    };
  }
}

const bitsOf = ({ buffer, byteOffset, length }: Float32Array): Int32Array =>
  new Int32Array(buffer, byteOffset, length);

/** Pools rounds of candidates, each given as shards of consecutive sentences, and drops repeats. */
export function poolCandidates(rounds: Candidates[][]): Candidates {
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
