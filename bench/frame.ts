/** Plants values, placeholders and marks in dev sentences, and counts the translations in which all come out whole. */
import { basename, join } from 'node:path';
import { Random } from '#internal/base/random';
import { Translator } from 'tsuji';
import { isPlain, plant } from './planted.ts';
import { benchCommand, lines, openFolders, printRow } from './setup.ts';

const program = benchCommand('node bench/build/frame.js')
  .argument(
    '<models...>',
    'folders whose names start with their corpus, such as tatoeba-it-en or tatoeba-it-en.reverse',
  )
  .option('--sentences <n>', 'for each model', '1000')
  .option('--seed <n>', 'of the generator', '1')
  .parse();
const { data } = openFolders(program);
const options = program.opts<{ sentences: string; seed: string }>();

printRow(['Model', 'Languages', 'Sentences', 'Whole'], true);
for (const folder of program.args) {
  const translator = await Translator.load(folder, { memory: false });
  const { from, to } = translator.manifest;
  const sentences = lines(join(data, basename(folder).split('.')[0], `dev.${from}`)).filter(isPlain);
  const random = new Random(Number(options.seed));
  let whole = 0;
  for (let nth = 0; nth < Number(options.sentences); nth++) {
    const { source, faultIn } = plant(sentences[nth % sentences.length], random, from, to);
    const translation = translator.translate(source);
    const fault = faultIn(translation);
    if (fault) console.error(`${fault}\n  ${source}\n  ${translation}`);
    else whole++;
  }
  printRow([basename(folder), `${from}-${to}`, options.sentences, whole]);
}
