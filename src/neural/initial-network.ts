import { Random } from '../base/random.ts';
import { sequenceCount } from '../base/sequences.ts';
import type { NeuralCorpus } from './batches.ts';
import { countParameters, layOutWeights, type NetworkFields } from './lstm-weights.ts';
import type { Matrix } from './matrix.ts';
import type { NeuralSettings } from './settings.ts';
import { classifyRanks, rankWords } from './word-ranks.ts';

const CLASSES = 128;

/** Random weights, but for the words' biases, which start from their counts. */
export function initialNetwork(
  { source, target }: NeuralCorpus,
  { size, vocabulary }: Pick<NeuralSettings, 'size' | 'vocabulary'>,
  rightToLeft: boolean,
  seed: number,
): NetworkFields {
  const pairs = sequenceCount(source);
  const { ranks: targetRanks, counts } = rankWords(target.items, pairs, vocabulary);
  const sources = rankWords(source.items, pairs, vocabulary);
  const sizes = { size, sourceCount: sources.counts.length, classStarts: classifyRanks(counts, CLASSES) };
  const parameters = new Float32Array(countParameters(sizes));
  const { sourceWords, layers, output } = layOutWeights(sizes, 0);
  const random = new Random(seed, Number(rightToLeft));
  const scatter = (matrix: Matrix, reach: number): void => {
    for (let row = 0; row < matrix.rows; row++) {
      for (let at = matrix.row(row); at < matrix.row(row) + matrix.columns; at++)
        parameters[at] = random.between(-reach, reach);
    }
  };
  for (const words of [sourceWords, output.words]) scatter(words, 0.2);
  for (const { weights } of Object.values(layers)) scatter(weights, Math.sqrt(3 / weights.rows));
  counts.forEach((count, rank) => (parameters[output.words.row(rank) + size] = Math.log(count + 1)));
  return { ...sizes, rightToLeft, sourceRanks: sources.ranks, targetRanks, parameters };
}
