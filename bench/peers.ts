/** Runs tsuji beside the C++ tools, on the same input. docs/speed.md says how it finds them. */
import { compareAligners } from './peers/aligning.ts';
import { compareChartDecoders, comparePhraseDecoders } from './peers/decoding.ts';
import { compareLanguageModels } from './peers/language-models.ts';
import { compareLookUps } from './peers/look-ups.ts';
import { MissingPeer, type Setting } from './peers/programs.ts';
import { compareThreads } from './peers/threads.ts';
import { compareTraining } from './peers/training.ts';
import { benchCommand, type Folders, openFolders } from './setup.ts';

const SECTIONS: Record<string, (setting: Setting) => Promise<void>> = {
  'train-zh': (setting) => compareTraining(setting, 'tatoeba-zh-en'),
  'train-kyoto': (setting) => compareTraining(setting, 'kyoto-ja-en'),
  'phrase-it': (setting) => comparePhraseDecoders(setting, 'tatoeba-it-en', 2500),
  'phrase-kyoto': (setting) => comparePhraseDecoders(setting, 'kyoto-ja-en', 400),
  chart: (setting) => compareChartDecoders(setting, 'tanaka-en-ja', 1000),
  align: compareAligners,
  lm: compareLanguageModels,
  'look-up-tatoeba': (setting) =>
    compareLookUps(setting, 'tatoeba-it-en/train.en.gz', 'tatoeba-ja-en/train.en.gz'),
  'look-up-kyoto': (setting) => compareLookUps(setting, 'kyoto-ja-en/more.en.gz', 'kyoto-ja-en/train.en.gz'),
  threads: compareThreads,
};

const program = benchCommand('peers')
  .option('--only <names>', 'comma-separated', Object.keys(SECTIONS).join())
  .parse();
const { only, shared } = program.opts<Folders & { only: string }>();
const sections = only
  .split(',')
  .map((name) => ({ name, run: SECTIONS[name] ?? program.error(`there is no section ${name}`) }));
const setting = { ...openFolders(program), shared };
for (const { name, run } of sections) {
  console.log(`\n## ${name}\n`);
  await run(setting).catch((error: unknown) => {
    if (!(error instanceof MissingPeer)) throw error;
    console.log(`Skipped: ${error.message}`);
  });
}
