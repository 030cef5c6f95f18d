import { COPY, GLUE, type Options } from '../options.ts';
import type { FeatureFactory } from './feature.ts';

function counter(
  name: string,
  weight: number,
  count: (options: Options, option: number) => number,
): FeatureFactory {
  return (_, declare) => {
    const index = declare(name, weight);
    return { scoreOption: (options, option, tally) => tally.add(index, count(options, option)) };
  };
}

export const words = counter('words', 0.19, (options, option) => options.wordCount(option));

export const phrases = counter('phrases', 0.08, (options, option) =>
  Number(options.table.items[option] >= 0),
);

export const copies = counter('unknown', -0.3, (options, option) =>
  Number(options.table.items[option] === COPY),
);

export const glue = counter('glue', 0, (options, option) => Number(options.table.items[option] === GLUE));
