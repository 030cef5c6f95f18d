/** The memory keeps pairs as they were written. Rules and language models learn from these instead. */
import { PackedLines } from '../../base/lines.ts';
import { withCount } from '../../text/frame/counts.ts';
import { withoutKeys } from '../../text/frame/stored-keys.ts';
import { sampleCounts } from '../../text/languages/plurals.ts';
import type { DevSentence } from './dev-split.ts';
import type { TrainingData } from './training-data.ts';

/** Without accelerators, and with a further copy of each plural form that shows a number of its own. */
export function forTeaching(data: TrainingData, to: string): TrainingData {
  const { source, target, links, labels } = data.pairs;
  if (data.pretokenized || links) return data;
  const counted: [string, string][] = [];
  let pair = 0;
  for (const { count } of (sampleCounts(to) && labels) ?? []) {
    const written = count !== undefined && withoutKeys({ source: source.at(pair), target: target.at(pair) });
    const shown = written && withCount(written.source, written.target, count);
    if (shown) counted.push(shown);
    pair++;
  }
  const plainAt = (at: number): { source: string; target: string } =>
    withoutKeys({ source: source.at(at), target: target.at(at) });
  // A second copy of a large corpus is made only if it differs.
  if (counted.length === 0 && source.findIndex((line, at) => plainAt(at).source !== line) < 0) return data;
  const pairs = { source: new PackedLines(), target: new PackedLines() };
  const add = (from: string, into: string): void => {
    pairs.source.push(from);
    pairs.target.push(into);
  };
  for (let at = 0; at < source.length; at++) {
    const plain = plainAt(at);
    add(plain.source, plain.target);
  }
  for (const sides of counted) add(...sides);
  return { ...data, pairs };
}

/** The search never sees an accelerator, so neither does tuning. */
export function withoutDevKeys(dev: DevSentence[], { pretokenized }: TrainingData): DevSentence[] {
  if (pretokenized) return dev;
  return dev.map(({ source, references }) => {
    const pairs = references.map((target) => withoutKeys({ source, target }));
    return { source: pairs[0].source, references: pairs.map(({ target }) => target) };
  });
}
