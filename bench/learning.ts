/** Goes through a test set as a translator would, teaching the model each reference after it has translated the source. */

import { Command } from 'commander';
import { Translator } from 'tsuji';
import { compare } from 'tsuji/metrics';
import { lines } from './setup.ts';

const program = new Command('learning')
  .argument('<model>', 'model folder, which is not changed')
  .argument('<stem>', 'the test set, such as data/test for data/test.ja and data/test.en')
  .parse();
const [folder, stem] = program.args;

const translator = await Translator.load(folder, { memory: false });
translator.setCorrections([]);
const [sources, references] = [translator.manifest.from, translator.manifest.to].map((language) =>
  lines(`${stem}.${language}`),
);

/** Milliseconds on the processor, which other programs on the machine hardly change. */
const spent = { static: 0, learning: 0, adapted: 0 };
function timed<T>(step: keyof typeof spent, run: () => T): T {
  const start = process.cpuUsage();
  const result = run();
  const { user, system } = process.cpuUsage(start);
  spent[step] += (user + system) / 1000;
  return result;
}

const fixed = sources.map((source) => timed('static', () => translator.translate(source)));
const adapted = sources.map((source, at) => {
  const translation = timed('adapted', () => translator.translate(source));
  timed('learning', () => translator.learn({ source, target: references[at] }));
  return translation;
});

const [[before], [after]] = await compare([fixed, adapted], [references]);
const each = (step: keyof typeof spent): string => `${(spent[step] / sources.length).toFixed(1)} ms`;
console.log(`Static:   BLEU ${before.score.toFixed(2)}, ${each('static')} a sentence; ${before.details}`);
console.log(
  `Learning: BLEU ${after.score.toFixed(2)} (p = ${after.p?.toFixed(3)}), ${each('adapted')} a sentence; ${after.details}`,
);
console.log(`${each('learning')} to learn a pair`);
