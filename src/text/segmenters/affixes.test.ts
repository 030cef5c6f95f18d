import { expect, it } from 'vitest';
import { Counts } from './counts.ts';
import { learnSegmenter, loadSegmenter, showPiece } from './index.ts';

function splitter(counts, language) {
  const corpus = new Counts();
  for (const [word, count] of counts) corpus.add(word, count);
  const segmenter = loadSegmenter(learnSegmenter('affixes', { corpus, language }));
  return (word) =>
    segmenter
      .split(word)
      .map(({ text }) => showPiece(text))
      .join(' ');
}

const NOUNS = 'kedi köpek defter kalem şehir deniz çiçek'.split(' ');
const turkish = splitter([
  ...NOUNS.flatMap((noun) => [
    [noun, 50],
    [`${noun}ler`, 3],
    [`${noun}de`, 2],
    [`${noun}lerde`, 1],
  ]),
  ['gemi', 20],
  ['gemiler', 30],
  ['kalemlik', 1],
  ['Deniz', 50],
]);

it.each([
  ['kalemler', 'kalem +ler'],
  ['gemide', 'gemi +de'],
  ['denizgemi', 'deniz gemi'],
  // Common; an ending of one word alone; an unknown stem; a name.
  ['gemiler', 'gemiler'],
  ['kalemlik', 'kalemlik'],
  ['evrenler', 'evrenler'],
  ['Denizde', 'Denizde'],
])('cuts %s as %s', (word, pieces) => expect(turkish(word)).toBe(pieces));

it('finds prefixes, and counts the letters in a Hangul syllable', () => {
  const verbs = 'soma cheza pika imba lala enda'.split(' ');
  expect(
    splitter([
      ...verbs.flatMap((verb) => [
        [verb, 9],
        [`ana${verb}`, 1],
      ]),
      ['penda', 5],
    ])('anapenda'),
  ).toBe('ana+ penda');
  const nouns = '책 밥 물 집 길 돈'.split(' ');
  expect(
    splitter([
      ...nouns.flatMap((noun) => [
        [noun, 9],
        [`${noun}을`, 1],
      ]),
      ['산', 5],
    ])('산을'),
  ).toBe('산 +을');
});

it('leaves on a word the prefix that reverses it', () => {
  const verbs = 'closed opened locked packed loaded folded sorted'.split(' ');
  const counts = verbs.flatMap((verb) => [
    [verb, 50],
    [`un${verb}`, 2],
    [`re${verb}`, 2],
  ]);
  expect(['unclosed', 'reclosed'].map(splitter(counts, 'en-GB'))).toEqual(['unclosed', 're+ closed']);
  expect(splitter(counts, 'zu')('unclosed')).toBe('un+ closed');
});
