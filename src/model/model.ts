import { UserError } from '../base/errors.ts';
import { type InKernelMemory, unpack } from '../base/packed.ts';
import { NgramModel, type NgramModelFields } from '../lm/ngram-model.ts';
import { Reranker } from '../rerank/reranker.ts';
import type { RerankSettings } from '../rerank/settings.ts';
import { RuleTable, type RuleTableFields } from '../rules/rule-table.ts';
import type { Decoder } from '../search/decoder.ts';
import { nthName, type SearchModels } from '../search/features/feature.ts';
import type { TextModelFields } from '../text/text-model.ts';
import type { Manifest } from './manifest.ts';

/** A model's files by role. Over shared memory, they pass to a worker without a copy. */
export type ModelBuffers = Record<string, ArrayBufferLike | InKernelMemory>;

export interface Model {
  manifest: Manifest;
  buffers: ModelBuffers;
  /** What it has been taught since training, oldest first. */
  corrections?: readonly { source: string; target: string }[];
}

export function partOf<T extends object>(buffers: ModelBuffers, role: string): T {
  if (!(role in buffers)) throw new UserError(`the model's manifest lists no "${role}" file`);
  return unpack<T>(buffers[role]);
}

/** The parts `role`, `role-2`, `role-3` and so on. */
export function partsOf<T extends object>(buffers: ModelBuffers, role: string): T[] {
  const parts = [partOf<T>(buffers, role)];
  while (nthName(role, parts.length) in buffers) parts.push(partOf(buffers, nthName(role, parts.length)));
  return parts;
}

export function searchModels(buffers: ModelBuffers): SearchModels {
  const { placeholders } = partOf<TextModelFields>(buffers, 'target');
  return {
    tables: partsOf<RuleTableFields>(buffers, 'rules').map((fields) => new RuleTable(fields)),
    languageModels: partsOf<NgramModelFields>(buffers, 'lm').map((fields) => new NgramModel(fields)),
    nullWord: 'null-word' in buffers ? partOf(buffers, 'null-word') : undefined,
    // A loosely aligned rule must not bring a placeholder that the input lacks.
    extras: placeholders?.includes(1) ? [() => ({ reserved: placeholders })] : [],
  };
}

/** Named weights in the order of `names`, which they must match exactly. */
export function orderWeights(weights: Record<string, number>, names: readonly string[]): Float64Array {
  const stray = Object.keys(weights).find((name) => !names.includes(name));
  if (stray !== undefined)
    throw new UserError(`the model has a weight for "${stray}", which is not one of its features`);
  return Float64Array.from(names, (name) => {
    if (!Object.hasOwn(weights, name))
      throw new UserError(`the model has no weight for its feature "${name}"`);
    return weights[name];
  });
}

export function nameValues(values: ArrayLike<number>, names: readonly string[]): Record<string, number> {
  return Object.fromEntries(names.map((name, feature) => [name, values[feature]]));
}

export function createReranker(buffers: ModelBuffers, decoder: Decoder, settings: RerankSettings): Reranker {
  return new Reranker(decoder, settings, (role) => partsOf(buffers, role));
}
