import { Command } from 'commander';
import { loadAsStored } from '../../store/model-folder.ts';
import { summarize } from '../../model/summary.ts';
import { describeTraining } from '../../report/plain-words.ts';
import { jsonOption } from '../options.ts';
import { printJson, printLines } from '../output.ts';

const row = (label: string, text: string): string => `${label.padEnd(18)} ${text}`;

export const infoCommand: Command = new Command('info')
  .description('check a model and show what it holds')
  .argument('<model>', 'model folder')
  .addOption(jsonOption())
  .action(async (folder: string, options: { json?: boolean }) => {
    const summary = summarize(await loadAsStored(folder));
    if (options.json) return printJson(summary);
    const { from, to, recipeName, recipe, training, weights, vocabulary, rules, languageModels, bytes } =
      summary;
    const { dev, curve, skipped } = training;
    const scores = `${curve[0]?.toFixed(2)} before, ${Math.max(...curve).toFixed(2)} after`;
    const corpus = [
      row('Training pairs', String(training.pairs)),
      row(
        'Skipped pairs',
        `${skipped.empty} empty, ${skipped.tooLong} too long, ${skipped.mismatched} badly matched`,
      ),
      row('Reordering', `${(100 * training.reordering).toFixed(1)}% of links cross`),
    ];
    await printLines([
      row('Languages', `${from} to ${to}${summary.pretokenized ? ', pretokenized' : ''}`),
      row('Recipe', `${recipeName} (${recipe.search.type} search)`),
      row('Format', `${summary.format}, written by tsuji ${summary.writtenBy}`),
      row('Size', `${(bytes / 1e6).toFixed(1)} MB`),
      // An imported model has no record of its corpus.
      ...(training.pairs > 0 ? corpus : []),
      row('Words', `${vocabulary.source} ${from}, ${vocabulary.target} ${to}`),
      row('Rules', rules.join(' + ')),
      ...languageModels.map(({ order, ngrams }) =>
        row('Language model', `order ${order}, ${ngrams} n-grams`),
      ),
      row(
        'Tuning',
        curve.length === 0
          ? 'none'
          : `${dev.sentences} ${dev.heldOut ? 'held-out' : 'dev'} sentences; score ${scores}`,
      ),
      ...describeTraining(training),
      'Weights',
      ...Object.entries(weights).map(
        ([name, weight]) => `  ${name.padEnd(24)} ${weight.toFixed(4).padStart(7)}`,
      ),
    ]);
  });
