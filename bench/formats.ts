/** How reading and merging a file of each format compare with translating it, and how they grow. */
import { translateDocument, Translator } from 'tsuji';
import { DOCUMENT_FORMATS, type DocumentFormat, extractDocument } from '#internal/documents/index';
import { SAMPLES } from './format-samples.ts';
import { benchCommand, lines, openFolders, printRow } from './setup.ts';

const ROUNDS = 3;

const program = benchCommand('node bench/build/formats.js')
  .argument('<model>', 'a model that translates English')
  .argument('<text>', 'lines of English')
  .option('--segments <n>', 'in a file of the usual size', '1000')
  .option('--only <formats...>', 'in place of all')
  .parse();
const { data } = openFolders(program);
const { segments, only } = program.opts<{ segments: string; only?: DocumentFormat[] }>();
const sentences = lines(program.args[1]).slice(0, Number(segments));
const translator = await Translator.load(program.args[0]);
const options = { name: 'bench', from: 'en', to: translator.manifest.to };

async function cpuSeconds(work: () => Promise<unknown>): Promise<number> {
  const start = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

/** Every segment is written anew. */
async function readAndMerge(bytes: Uint8Array, format: DocumentFormat): Promise<number> {
  const work = async (): Promise<Uint8Array> => {
    const document = await extractDocument(bytes, format, options);
    return document.merge(document.segments.map(({ source }) => ({ inlines: ['x ', ...source] })));
  };
  const times: number[] = [];
  while (times.length < ROUNDS) times.push(await cpuSeconds(work));
  return Math.min(...times);
}

printRow(['Format', 'Translating, s', 'Reading and merging, s', 'Share', 'At 10 times the size, s'], true);
for (const format of only ?? DOCUMENT_FORMATS) {
  const usual = SAMPLES[format](sentences, data, 'en');
  const large = SAMPLES[format](Array.from({ length: 10 }, () => sentences).flat(), data, 'en');
  const whole = await cpuSeconds(() => translateDocument(usual, format, translator, options));
  const [once, tenfold] = [await readAndMerge(usual, format), await readAndMerge(large, format)];
  printRow([
    format,
    whole.toFixed(1),
    once.toFixed(3),
    `${((100 * once) / whole).toFixed(1)}%`,
    tenfold.toFixed(3),
  ]);
}
