import { expect, it } from 'vitest';
import { read } from '../../jobs/artifact.ts';
import { Stages } from '../../jobs/stages.ts';
import { Restorer } from '../../restore/restorer.ts';
import { TextModel } from '../../text/text-model.ts';
import { trainRestorer } from './restore-stages.ts';
import { prepareText } from '../data/text-stages.ts';

function train(language, lines, more = {}) {
  const settings = {
    language,
    pretokenized: false,
    case: 'lower',
    punctuation: false,
    numbers: 'digits',
    ...more,
  };
  const texts = [lines, lines, lines];
  return Stages.temporary({ threads: 1 }, async (stages) => {
    const { model } = await prepareText(stages, 'Text', settings, texts);
    const files = await trainRestorer(stages, settings, model, texts, 4);
    const plain = await TextModel.load(read(model));
    const restorer = await Restorer.load(
      plain,
      ...['text', 'lm', 'map'].map((name) => read(files[`restore-${name}`])),
    );
    const wordsOf = (line) => plain.read(line).map((token) => plain.vocabulary.id(token.text) || token);
    return {
      write: (line, ends) => restorer.write(wordsOf(line), line, ends),
      restore: (line, source = 'speech') =>
        restorer.write(wordsOf(line), line, [{ words: wordsOf(line).length, source }]).text,
    };
  });
}

const CORPUS = [
  'Do you see the big red house over there?',
  'I see the big red house over there.',
  "Yes, Tom isn't well-known.",
  'I have twenty-five cats.',
  'Go to room 25.',
  'We met Bill. Pay the bill.',
  'He said "go (now)" to the boys.',
];
const english = await train('en', CORPUS);

it.each(CORPUS.slice(0, -1))('restores %s', (line) => {
  expect(english.restore(line.toLowerCase())).toBe(line);
});

it('adds no brackets or quotes', () => {
  expect(english.restore('he said go now to the boys')).toBe('He said go now to the boys.');
});

it.each([
  ['你有猫？', '?'],
  ['«هل؟» ', '?'],
  ['Gatti!', '!'],
  ['猫だ。', '.'],
])('ends as %s does', (source, mark) => {
  expect(english.restore('i have 25 cats', source)).toBe(`I have twenty-five cats${mark}`);
  expect(english.restore('do you see the big red house over there', source).at(-1)).toBe(mark);
});

it('lets the words decide after a Japanese question particle', () => {
  expect(english.restore('do you see the big red house over there', '見えますか。').at(-1)).toBe('?');
});

it('gives each word its range, sentence by sentence', () => {
  const { text, ranges } = english.write('i have 25 cats go to room 25', [
    { words: 4, source: 'a?' },
    { words: 4, source: 'b!' },
    { words: 8, source: 'c.' },
  ]);
  expect(text).toBe('I have twenty-five cats? Go to room 25.');
  expect(ranges.map((range) => text.slice(...range)).join('|')).toBe('I|have|twenty-five|cats|Go|to|room|25');
  expect(english.write('')).toEqual({ text: '', ranges: [] });
});

it('keeps the spelling of copied words', () => {
  expect(english.restore('we met Jean-Luc McFly')).toBe('We met Jean-Luc McFly.');
});

it('restores a very long line whole', () => {
  expect(english.write('i have 25 cats '.repeat(5000)).ranges).toHaveLength(20_000);
});

it.each([
  ['es', ['¿Dónde está Ana?', 'Ana está aquí.', '¡Qué bien!'], {}],
  ['zh', ['你有三个苹果吗？', '好，我有二十五个。'], {}],
  ['en', ['I said "yes" (to Tom).', 'Is it?'], { punctuation: true }],
  ['en', ['I have two cats, Tom.'], { case: 'truecase' }],
  ['en', ['Hello , Tom .'], { pretokenized: true }],
])('follows the corpus in %s: %j', async (language, lines, more) => {
  const { restore } = await train(language, lines, more);
  expect(lines.map((line) => restore(line))).toEqual(lines);
});
