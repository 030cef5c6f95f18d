/** Adds errors to the Arabic test set to make simulated confusion networks, and translates them with a model. */
import { join } from 'node:path';
import { type Source, Translator } from 'tsuji';
import { score } from 'tsuji/metrics';
import { Random } from '#internal/base/random';
import { benchCommand, lines, openFolders, printRow } from './setup.ts';

/** The share of words that get a rival, and of those rivals that outscore the true word. */
const CONFUSED = 0.4;
const MISHEARD = 0.4;

const program = benchCommand('node bench/build/simulated-speech.js')
  .argument('<model>', 'an Arabic to English model')
  .parse();
const { data } = openFolders(program);
const [source, reference] = ['ar', 'en'].map((language) =>
  lines(join(data, 'tatoeba-ar-en', `test.${language}`)),
);
const sentences = source.map((line) => line.split(' ').filter(Boolean));
const words = sentences.flat().filter((word) => /^\p{L}+$/u.test(word));
const random = new Random(1);

const networks = sentences.map((sentence) =>
  sentence.flatMap((label, from) => {
    const arc = { from, to: from + 1, label, score: 0 };
    const alike = words.filter(
      (word) => word !== label && word.length === label.length && word[0] === label[0],
    );
    if (alike.length === 0 || !words.includes(label) || random.next() > CONFUSED) return [arc];
    const share = random.next() < MISHEARD ? random.between(0.2, 0.5) : random.between(0.5, 0.9);
    const rival = { ...arc, label: alike[random.below(alike.length)], score: Math.log(1 - share) };
    return [{ ...arc, score: Math.log(share) }, rival];
  }),
);
const bestPaths = networks.map((arcs) => arcs.filter(({ score }) => score > Math.log(0.5)));

const translator = await Translator.load(program.args[0], { memory: false });
const INPUTS: Record<string, Source[]> = {
  'simulated 1-best': bestPaths,
  'simulated confusion network': networks,
  text: source,
};
printRow(['Input', 'BLEU'], true);
for (const [name, inputs] of Object.entries(INPUTS)) {
  const [bleu] = await score(
    inputs.map((input) => translator.translate(input)),
    [reference],
  );
  printRow([name, bleu.score.toFixed(2)]);
}
