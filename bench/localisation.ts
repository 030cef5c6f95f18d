/** Trains on Debian's message catalogues, translates another program's PO file, and has gettext check it. */
import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { score } from 'tsuji/metrics';
import { readCorpora } from '#internal/formats/corpora/index';
import { run } from './measure.ts';
import { benchCommand, openFolders, printRow } from './setup.ts';

const TRAINING =
  'apt bash coreutils diffutils dpkg findutils gettext-tools glib20 gnupg2 grep libc make sed shadow tar';
const HELD_OUT = 'wget';
const DIRECTIVE = /%(?:\d+\$)?([-#0-9.*]*l{0,2}[sdiuxcf])/g;

const program = benchCommand('node bench/build/localisation.js')
  .option('--recipe <name or file>', 'the system', 'baseline')
  .parse();
const { work } = openFolders(program);
const gettext = (command: string, args: string[], input?: string): string =>
  execFileSync(command, args, { input, encoding: 'utf8' });
const directivesOf = (text: string): string =>
  Array.from(text.matchAll(DIRECTIVE), ([, kind]) => kind)
    .sort()
    .join();

/** A compiled catalogue has lost the flags that make `msgfmt -c` compare directives. */
function flagFormats(po: string): string {
  return po
    .split('\n\n')
    .map((entry) => (directivesOf(entry) && !entry.startsWith('#') ? `#, c-format\n${entry}` : entry))
    .join('\n\n');
}

printRow(['Into', 'Messages', 'BLEU', 'With directives', 'With the same directives', 'msgfmt -c'], true);
for (const to of ['it', 'ja']) {
  const catalogue = (name: string): string => `/usr/share/locale/${to}/LC_MESSAGES/${name}.mo`;
  const [model, empty, filled, checked] = ['model', 'empty.po', 'filled.po', 'checked.po'].map((name) =>
    join(work, `${to}-${name}`),
  );
  const corpus = TRAINING.split(' ').map(catalogue).filter(existsSync);
  run([
    'train',
    ...corpus,
    '--from',
    'en',
    '--to',
    to,
    '--recipe',
    program.opts<{ recipe: string }>().recipe,
    '--out',
    model,
  ]);
  const original = gettext('msgconv', ['--to-code=UTF-8'], gettext('msgunfmt', [catalogue(HELD_OUT)]));
  writeFileSync(
    empty,
    flagFormats(gettext('msgfilter', ['--keep-header', '--no-wrap', 'sed', 'd'], original)),
  );
  run(['translate', model, empty, '--out', filled, '--no-memory']);
  gettext('msgattrib', ['--clear-fuzzy', '--output-file', checked, filled]);
  // This throws if the check fails.
  gettext('msgfmt', ['--check', '--output-file', join(work, 'checked.mo'), checked]);

  const [
    {
      source,
      targets: [outputs],
    },
    reference,
  ] = await readCorpora([checked, catalogue(HELD_OUT)], { from: 'en', to });
  const references = source.map((message) => reference.targets[0][reference.source.indexOf(message)]);
  const [bleu] = await score(outputs, [references], { tokenize: to === 'ja' ? 'char' : '13a' });
  const formats = source.flatMap((message, at) =>
    directivesOf(message) ? [directivesOf(message) === directivesOf(outputs[at])] : [],
  );
  printRow([
    to,
    `${source.length} of ${reference.source.length}`,
    bleu.score.toFixed(2),
    formats.length,
    formats.filter(Boolean).length,
    'passes',
  ]);
}
