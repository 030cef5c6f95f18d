import type { Translation } from '../../translate/output/translation.ts';

const rounded = (value: number): number => Number(value.toPrecision(6));

/** A line of a Moses n-best list: unweighted features under their own names, then the weighted total. */
export function formatNBest(
  number: number,
  { text, features, score }: Pick<Translation, 'text' | 'features' | 'score'>,
): string {
  const values = Object.entries(features).map(([name, value]) => `${name}= ${rounded(value)}`);
  return [number, text.replaceAll('|', '&#124;'), values.join(' '), rounded(score)].join(' ||| ');
}
