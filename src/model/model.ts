import { UserError } from '../base/errors.ts';
import type { Term } from '../check/terms/term.ts';
import { NgramModel } from '../lm/ngram-model.ts';
import { Memory } from '../memory/memory.ts';
import type { Pair, StoredPair } from '../memory/pairs.ts';
import { RuleTable } from '../rules/rule-table.ts';
import type { SearchModels } from '../search/features/feature.ts';
import { HABIT_SAMPLE, type Habits, learnHabits } from '../text/writing/habits.ts';
import type { Manifest } from './manifest.ts';
import { hasPart, type ModelBuffers, type PartName, partOf, partsOf } from './parts.ts';
import { reservedWords } from './reserved-words.ts';

export interface Model {
  manifest: Manifest;
  buffers: ModelBuffers;
  /** What it has been taught since training, oldest first. */
  corrections?: readonly StoredPair[];
  /** Stored pairs that are never to be used. */
  struck?: readonly Pair[];
  /** The terms that hold wherever it is used. */
  glossary?: readonly Term[];
}

/** The parts that `searchModels` reads. */
export const SEARCH_PARTS: PartName[] = ['rules', 'lm', 'null-word', 'source', 'target'];

export const tablesOf = (buffers: ModelBuffers, part: 'rules' | 'rival-rules'): RuleTable[] =>
  partsOf(buffers, part).map((fields) => new RuleTable(fields));

export function searchModels(buffers: ModelBuffers): SearchModels {
  const reserved = reservedWords(buffers);
  return {
    tables: tablesOf(buffers, 'rules'),
    languageModels: partsOf(buffers, 'lm').map((fields) => new NgramModel(fields)),
    nullWord: hasPart(buffers, 'null-word') ? partOf(buffers, 'null-word') : undefined,
    reserved,
    extras: [],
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

/** Formats 1 and 2 have no habits, so they are learnt from the memory, as training learns them. */
export function habitsOf(buffers: ModelBuffers): Habits {
  if (hasPart(buffers, 'habits')) return partOf(buffers, 'habits');
  return learnHabits(memoryOf(buffers)?.sample(HABIT_SAMPLE) ?? []);
}

/** Formats 1 and 2 have no index of it, so theirs is built when it is first needed. */
export function memoryOf(buffers: ModelBuffers): Memory | undefined {
  if (!hasPart(buffers, 'memory')) return undefined;
  return new Memory(
    partOf(buffers, 'memory'),
    hasPart(buffers, 'memory-index') ? partOf(buffers, 'memory-index') : undefined,
  );
}
