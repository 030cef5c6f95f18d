import { COPY, GLUE, type Options } from '../options.ts';
import { type FeatureFactory, nthName } from './feature.ts';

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

/** A count for each table, so that tuning can prefer one. */
export const phrases: FeatureFactory = ({ tables }, declare) => {
  const indices = tables.map((_, table) => declare(nthName('phrases', table), 0.08));
  return {
    scoreOption(options, option, tally) {
      const table = options.table.items[option];
      if (table >= 0) tally.add(indices[table], 1);
    },
  };
};

export const copies = counter('unknown', -0.3, (options, option) =>
  Number(options.table.items[option] === COPY),
);

export const glue = counter('glue', 0, (options, option) => Number(options.table.items[option] === GLUE));
