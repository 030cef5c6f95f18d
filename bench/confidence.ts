/** How well a model's confidence tells right words from wrong, and good segments from bad. */

import { Command } from 'commander';
import { Translator } from 'tsuji';
import { score } from 'tsuji/metrics';
import { sum } from '#internal/base/lists';
import { markRight } from '#internal/translate/confidence/confidence';
import { lines, printRow } from './setup.ts';

const program = new Command('confidence')
  .argument('<model>', 'model folder')
  .argument('<stem>', 'the test set, such as data/test for data/test.ja and data/test.en')
  .parse();
const [folder, stem] = program.args;

const translator = await Translator.load(folder, { memory: false });
const { from, to } = translator.manifest;
const references = lines(`${stem}.${to}`);
const translations = lines(`${stem}.${from}`).map((source) => translator.explain(source, { check: false }));

const piecesOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+|\S/gu) ?? [];
const words = translations.flatMap(({ text, words: own }, line) => {
  const pieces = own.flatMap(({ range, confidence }) =>
    piecesOf(text.slice(...range)).map((piece) => ({ piece, confidence })),
  );
  const isRight = markRight(
    pieces.map(({ piece }) => piece),
    piecesOf(references[line]),
  );
  return pieces.map(({ confidence }, at) => ({ confidence, isRight: isRight[at] }));
});

/** The chance that a right word is surer than a wrong one. A tie counts half. */
function areaUnderCurve(): number {
  const tallies = new Map<number, [wrong: number, right: number]>();
  for (const { confidence, isRight } of words) {
    const tally = tallies.get(confidence) ?? [0, 0];
    tally[Number(isRight)]++;
    tallies.set(confidence, tally);
  }
  let [below, wins] = [0, 0];
  for (const [, [wrong, right]] of [...tallies].sort(([a], [b]) => a - b)) {
    wins += right * (below + wrong / 2);
    below += wrong;
  }
  return wins / below / (words.length - below);
}

async function editRate(chosen: number[]): Promise<number> {
  const texts = chosen.map((line) => translations[line].text);
  const [ter] = await score(texts, [chosen.map((line) => references[line])], { metrics: ['ter'] });
  return ter.score;
}

const surestFirst = [...translations.keys()].sort(
  (a, b) => translations[b].confidence - translations[a].confidence,
);
const fifth = Math.round(translations.length / 5);
const [top, rest] = [await editRate(surestFirst.slice(0, fifth)), await editRate(surestFirst.slice(fifth))];
const rightShares = [0, 1, 2, 3, 4].map((band) => {
  const own = words.filter(({ confidence }) => Math.min(4, Math.floor(5 * confidence)) === band);
  return `${Math.round((100 * sum(own.map(({ isRight }) => Number(isRight)))) / own.length)}%`;
});
printRow(
  [
    'Words',
    'Area under the curve',
    'Right, by fifths of confidence',
    'TER of the surest fifth',
    'Of the rest',
  ],
  true,
);
printRow([
  String(words.length),
  areaUnderCurve().toFixed(3),
  rightShares.join(', '),
  top.toFixed(1),
  rest.toFixed(1),
]);
