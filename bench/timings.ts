/** Times every way of using tsuji, on a small and a large input, in one table. */
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { Option } from 'commander';
import { readCorpora } from '#internal/formats/corpora/index';
import { readManifest } from '#internal/store/model-folder';
import { benchCommand, openFolders, printRow } from './setup.ts';
import { timeBrowser } from './timings/browser.ts';
import { timeCommands } from './timings/commands.ts';
import { timeFormats } from './timings/formats.ts';
import { timeLibrary } from './timings/library.ts';
import type { Setting, Sides } from './timings/setting.ts';
import { timeServer } from './timings/server.ts';

const SECTIONS = {
  commands: timeCommands,
  formats: timeFormats,
  library: timeLibrary,
  server: timeServer,
  browser: timeBrowser,
};

const program = benchCommand('node bench/build/timings.js')
  .argument('<model>', 'model folder, which is not changed')
  .argument(
    '<task>',
    "the folder in data/ with train and test in the model's languages, such as tatoeba-it-en",
  )
  .addOption(new Option('--only <sections...>', 'in place of all').choices(Object.keys(SECTIONS)))
  .option('--chromium <path>', 'the browser', process.env.CHROMIUM ?? '/usr/bin/chromium')
  .parse();
const { data, work } = openFolders(program);
const { only, chromium } = program.opts<{ only?: string[]; chromium: string }>();
const [folder, task] = program.args;
const { from, to } = readManifest(folder);

async function readSides(set: string): Promise<Sides> {
  const [{ source, targets }] = await readCorpora([join(data, task, set)], { from, to });
  return { source, target: targets[0] };
}

const model = join(work, 'model');
cpSync(folder, model, { recursive: true });
const [test, train] = [await readSides('test'), await readSides('train')];
const setting: Setting = { model, from, to, data, work, chromium, test, train };

printRow(['Work', 'Small input', 'Seconds', 'CPU', 'Large input', 'Seconds', 'CPU'], true);
for (const [name, time] of Object.entries(SECTIONS)) if (!only || only.includes(name)) await time(setting);
