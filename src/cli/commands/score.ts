import { Command } from 'commander';
import { score } from '../../metrics/score.ts';
import type { Score } from '../../metrics/test-set.ts';
import { printJson, printLines } from '../output.ts';
import { readTestFiles, type ScoringFlags, withScoringOptions } from '../scoring.ts';

function describe({ name, signature, score, details }: Score): string {
  return `${name}|${signature} = ${score.toFixed(2)}${details ? ` ${details}` : ''}`;
}

export const scoreCommand = withScoringOptions(new Command('score'))
  .description('score translations against references')
  .argument('<hypotheses>', 'the translations, one on each line; - is standard input')
  .argument('<reference...>', 'one file for each reference translation')
  .action(async (path: string, referencePaths: string[], flags: ScoringFlags) => {
    const { systems, references } = await readTestFiles([path], referencePaths, flags);
    const scores = await score(systems[0], references, flags);
    await (flags.json ? printJson(scores) : printLines(scores.map(describe)));
  });
