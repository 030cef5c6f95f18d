import { sum } from '../base/lists.ts';
import { FIRST_WORD, Vocabulary } from '../text/vocabulary.ts';
import type { Manifest } from './manifest.ts';
import { type Model, tablesOf } from './model.ts';
import { partOf, partsOf } from './parts.ts';

export interface ModelSummary extends Manifest {
  bytes: number;
  pretokenized: boolean;
  corrections: number;
  vocabulary: { source: number; target: number };
  /** By table. */
  rules: number[];
  languageModels: { order: number; ngrams: number }[];
}

export function summarize({ manifest, buffers, corrections = [] }: Model): ModelSummary {
  const words = (side: 'source' | 'target'): number =>
    new Vocabulary(partOf(buffers, side)).size - FIRST_WORD;
  return {
    ...manifest,
    bytes: sum(Object.values(manifest.files).map(({ bytes }) => bytes)),
    pretokenized: partOf(buffers, 'source').settings.pretokenized,
    corrections: corrections.length,
    vocabulary: { source: words('source'), target: words('target') },
    rules: tablesOf(buffers, 'rules').map(({ occurrences }) => occurrences.length),
    languageModels: partsOf(buffers, 'lm').map(({ counts }) => ({
      order: counts.length,
      ngrams: sum(counts),
    })),
  };
}
