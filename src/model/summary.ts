import { sum } from '../base/lists.ts';
import type { NgramModelFields } from '../lm/ngram-model.ts';
import type { RuleTableFields } from '../rules/rule-table.ts';
import type { TextModelFields } from '../text/text-model.ts';
import { FIRST_WORD, Vocabulary } from '../text/vocabulary.ts';
import type { Manifest } from './manifest.ts';
import { type Model, partOf, partsOf } from './model.ts';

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
  const words = (role: string): number =>
    new Vocabulary(partOf<TextModelFields>(buffers, role)).size - FIRST_WORD;
  return {
    ...manifest,
    bytes: sum(Object.values(manifest.files).map(({ bytes }) => bytes)),
    pretokenized: partOf<TextModelFields>(buffers, 'source').settings.pretokenized,
    corrections: corrections.length,
    vocabulary: { source: words('source'), target: words('target') },
    rules: partsOf<RuleTableFields>(buffers, 'rules').map(({ occurrences }) => occurrences.length),
    languageModels: partsOf<NgramModelFields>(buffers, 'lm').map(({ counts }) => ({
      order: counts.length,
      ngrams: sum(counts),
    })),
  };
}
