import type { ComparedScore } from '../metrics/compare.ts';
import { plotGains } from './plot.ts';

export interface VariantResult {
  name: string;
  /** One for each metric, compared with the first variant's. */
  scores: ComparedScore[];
}

const SIGNIFICANT = 0.05;

export function markdownTable([header, ...rows]: (string | number)[][]): string {
  const cell = (value: string | number): string =>
    String(value)
      .replace(/\s+/g, ' ')
      .replace(/[\\|<[*`]/g, '\\$&');
  return [header, header.map(() => '---'), ...rows]
    .map((cells) => `| ${cells.map(cell).join(' | ')} |\n`)
    .join('');
}

export function tabulateResults(results: VariantResult[]): string {
  return markdownTable([
    ['Variant', ...results[0].scores.flatMap(({ name }) => [name, 'p'])],
    ...results.map(({ name, scores }) => [
      name,
      ...scores.flatMap(({ score, p }) => [score.toFixed(2), p?.toFixed(3) ?? '']),
    ]),
  ]);
}

export function plotResults([first, ...others]: VariantResult[]): string {
  return plotGains(
    `Change from ${first.name}; solid where p < ${SIGNIFICANT}`,
    others.map(({ name }) => name),
    first.scores.map(({ name, score }, metric) => ({
      title: `${name} (${score.toFixed(2)})`,
      bars: others.map(({ scores }) => ({
        value: scores[metric].score - score,
        marked: (scores[metric].p ?? 1) < SIGNIFICANT,
      })),
    })),
  );
}
