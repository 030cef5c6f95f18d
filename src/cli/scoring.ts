/** What `score` and `compare` share. */
import { type Command, Option } from 'commander';
import { readScored, type ScoredOptions } from '../batch/read-scored.ts';
import { expandPatterns } from '../io/patterns.ts';
import { DEFAULT_METRICS, METRICS } from '../metrics/table.ts';
import type { ScoreOptions } from '../metrics/test-set.ts';
import { TOKENIZERS } from '../metrics/tokenizers.ts';
import { encodingOption, jsonOption } from './options.ts';

export interface ScoringFlags extends ScoreOptions, Omit<ScoredOptions, 'language'> {
  json?: boolean;
}

export function withScoringOptions(command: Command): Command {
  const metrics = new Option('--metrics <names>', `any of ${Object.keys(METRICS).join(',')}`)
    .argParser((names) => names.split(',').map((name) => name.trim().toLowerCase()))
    .default(DEFAULT_METRICS, DEFAULT_METRICS.join(','));
  const tokenize = new Option(
    '--tokenize <name>',
    'how to split words; 13a unless given, or what unspaced text needs',
  );
  return command
    .addOption(metrics)
    .addOption(tokenize.choices(Object.keys(TOKENIZERS)))
    .option('--lowercase', 'ignore letter case')
    .option('--no-punctuation', 'ignore all but letters, digits, underscores and apostrophes')
    .addOption(encodingOption())
    .addOption(jsonOption());
}

export async function readTestFiles(
  systemPaths: string[],
  referencePaths: string[],
  flags: ScoringFlags,
): Promise<{ systems: string[][]; references: string[][] }> {
  return readScored(systemPaths, await expandPatterns(referencePaths), { ...flags, note: console.error });
}
