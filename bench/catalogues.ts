/** How many of a catalogue's messages come back as stored, and how often a new plural gets the right form. */
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Translator } from 'tsuji';
import { translateAll } from '#internal/batch/translate-document';
import type { Segment } from '#internal/documents/document';
import { extractDocument } from '#internal/documents/index';
import { type Inline, writeInlines } from '#internal/text/frame/inline';
import { run } from './measure.ts';
import { benchCommand, openFolders, printRow } from './setup.ts';

const TRAINING =
  'evolution gimp20 glib20 gnome-control-center-2.0 gtk30 inkscape nautilus rhythmbox shotwell';
const HELD_OUT = 'eog evince gedit git gnome-shell pidgin totem';
/** Two forms of one word start with this many of the same letters. */
const STEM = 4;

const program = benchCommand('node bench/build/catalogues.js')
  .option('--locale <folder>', "holds the languages' catalogues", '/usr/share/locale')
  .option('--to <codes>', 'comma-separated', 'ru,pl')
  .parse();
const { locale, to: languages } = program.opts<{ locale: string; to: string }>();
const { work } = openFolders(program);

const cataloguesOf = (names: string, to: string): string[] =>
  names
    .split(' ')
    .map((name) => join(locale, to, 'LC_MESSAGES', `${name}.mo`))
    .filter(existsSync);

async function segmentsOf(paths: string[], to: string): Promise<Segment[]> {
  const documents = paths.map((name) => {
    const po = execFileSync('msgunfmt', [name], { maxBuffer: 2 ** 28, stdio: ['ignore', 'pipe', 'ignore'] });
    return extractDocument(po, 'po', { name, from: 'en', to });
  });
  return (await Promise.all(documents)).flatMap(({ segments }) => segments);
}

const countedWord = (text: Inline[] = []): string | undefined =>
  /%\S*?[du] (\p{L}+)/u.exec(writeInlines(text))?.[1].toLowerCase();

printRow(
  ['Into', 'Stored segments', 'Given back', 'New plural forms', 'Right', 'Right without numbers'],
  true,
);
for (const to of languages.split(',')) {
  const [model, corpus] = [join(work, `catalogues-${to}`), cataloguesOf(TRAINING, to)];
  if (!existsSync(model))
    run(['train', ...corpus, '--from', 'en', '--to', to, '--recipe', 'baseline', '--out', model]);

  // Programs disagree with each other, so each is its own attached memory.
  let [stored, same] = [0, 0];
  for (const path of cataloguesOf(HELD_OUT, to)) {
    const translator = await Translator.load(model, { tm: path });
    for (const segment of await segmentsOf([path], to)) {
      stored++;
      const found = translator.consult(segment).stored ?? [];
      same += Number(writeInlines(found).trim() === writeInlines(segment.target ?? []).trim());
    }
  }

  const translator = await Translator.load(model, { memory: false });
  const plurals = (await segmentsOf(cataloguesOf(HELD_OUT, to), to)).filter(({ plural }) => plural);
  const [counted, uncounted] = [plurals, plurals.map((segment) => ({ ...segment, plural: undefined }))].map(
    (segments) => translateAll(segments, translator).map(({ inlines }) => countedWord(inlines)),
  );
  const wanted = plurals.map(({ target }) => countedWord(target));
  const judged = [...wanted.keys()].filter((at) =>
    [counted[at], uncounted[at]].every((word) => word && word.slice(0, STEM) === wanted[at]?.slice(0, STEM)),
  );
  const right = (words: (string | undefined)[]): number =>
    judged.filter((at) => words[at] === wanted[at]).length;
  printRow([to, stored, same, judged.length, right(counted), right(uncounted)]);
}
