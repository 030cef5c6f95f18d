import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Command } from 'commander';
import { UserError } from '../../base/errors.ts';
import { holdsModelFiles } from '../../store/model-files.ts';
import { threadsOption } from '../options.ts';
import { printLines } from '../output.ts';
import { showProgress } from '../progress.ts';

const sample = (name: string): string =>
  fileURLToPath(new URL(`../../../sample/${name}.tsv`, import.meta.url));

function temporaryModel(): string {
  const folder = mkdtempSync(join(tmpdir(), 'tsuji-demo-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return join(folder, 'it-en');
}

export const demoCommand: Command = new Command('demo')
  .description('train on the bundled Italian-English sample, and translate sentences that it has not seen')
  .option('--out <folder>', 'keep the model in this new folder')
  .addOption(threadsOption())
  .action(async ({ out = temporaryModel(), threads }: { out?: string; threads?: number }) => {
    if (holdsModelFiles(out))
      throw new UserError(`${out} holds a model, which the demo would replace. Choose another --out`);
    const { train, Translator } = await import('../../index.ts');
    const { readCorpora } = await import('../../formats/corpora/index.ts');
    const languages = { from: 'it', to: 'en' };
    await train({
      corpus: sample('train'),
      dev: sample('dev'),
      ...languages,
      recipe: 'baseline',
      out,
      threads,
      onProgress: showProgress(),
    });
    const translator = await Translator.load(out);
    const [{ source }] = await readCorpora([sample('test')], languages);
    await printLines(source.flatMap((line) => ['', line, `  → ${translator.translate(line)}`]));
  });
