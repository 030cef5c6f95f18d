import { Command } from 'commander';
import { compare, type ComparedScore, type CompareOptions } from '../../entries/metrics.ts';
import { DEFAULT_SAMPLES, MAX_SAMPLES } from '../../metrics/compare.ts';
import { METRICS } from '../../metrics/table.ts';
import { seedOption, wholeNumber } from '../options.ts';
import { documentFormatOption } from '../format-option.ts';
import { printJson, printLines } from '../output.ts';
import { readTestFiles, type ScoringFlags, withScoringOptions } from '../scoring.ts';
import { withMeteorOptions } from './score.ts';

const SIGNIFICANCE_LEVEL = 0.05;

interface Flags extends ScoringFlags, CompareOptions {
  reference: string[];
}

function verdict({ metric, score, p }: ComparedScore, baseline: ComparedScore): string {
  if (p === undefined) return 'baseline';
  const gain = score - baseline.score;
  const isBetter = METRICS[metric].lowerIsBetter ? gain < 0 : gain > 0;
  const word = p >= SIGNIFICANCE_LEVEL ? 'not significant' : isBetter ? 'better' : 'worse';
  return `${gain < 0 ? '' : '+'}${gain.toFixed(2)}  p = ${p.toFixed(4)}  ${word}`;
}

function* describe(paths: string[], systems: ComparedScore[][]): Generator<string> {
  const width = Math.max(...paths.map((path) => path.length));
  for (const [metric, baseline] of systems[0].entries()) {
    yield `${baseline.name}|${baseline.signature}`;
    for (const [system, path] of paths.entries()) {
      const own = systems[system][metric];
      const figure = `${own.score.toFixed(2).padStart(6)} ± ${own.margin.toFixed(2)}`;
      yield `  ${path.padEnd(width)} ${figure}  ${verdict(own, baseline)}`;
    }
  }
}

const command = new Command('compare').requiredOption(
  '--reference <file>',
  'a reference translation; repeat the option for several',
  (path: string, earlier: string[] = []) => [...earlier, path],
);

export const compareCommand = withMeteorOptions(withScoringOptions(command))
  .description('test whether translations differ from a baseline by more than chance')
  .argument('<baseline>', 'the translations to compare with')
  .argument('<other...>', 'other translations of the same text')
  .option('--samples <n>', 'test sets to draw', wholeNumber(1, MAX_SAMPLES), DEFAULT_SAMPLES)
  .addOption(seedOption())
  .addOption(documentFormatOption())
  .action(async (baseline: string, others: string[], flags: Flags) => {
    const paths = [baseline, ...others];
    const { systems, references } = await readTestFiles(paths, flags.reference, flags);
    const results = await compare(systems, references, flags);
    if (flags.json) await printJson(results.map((scores, system) => ({ file: paths[system], scores })));
    else await printLines(describe(paths, results));
  });
