import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { scratch } from '../../../test/support/files.ts';
import { walk } from '../../../test/support/ngrams.ts';
import { NgramModel } from '../../lm/ngram-model.ts';
import { SENTENCE_END, Vocabulary } from '../../text/vocabulary.ts';
import { isWeb1tFolder, readWeb1t } from './web1t.ts';

function vocabularyOf(words) {
  const vocabulary = new Vocabulary();
  for (const word of words) vocabulary.add(word);
  return vocabulary;
}

/** Each run of words, with its count. The empty run counts all words. */
function countRuns(sentences) {
  const counts = new Map();
  for (const text of sentences.map((words) => ['<S>', ...words, '</S>'])) {
    for (let start = 0; start < text.length; start++) {
      for (let end = start; end <= text.length; end++) {
        const run = text.slice(start, end).join(' ');
        counts.set(run, (counts.get(run) ?? 0) + 1);
      }
    }
  }
  return counts;
}

function filesOf(counts, order) {
  const files = { '1gms/total': `${counts.get('')}\n` };
  for (const [run, count] of counts) {
    const { length } = run.split(' ');
    const name = length === 1 ? '1gms/vocab' : `${length}gms/${length}gm-0000`;
    if (run && length <= order) files[name] = `${files[name] ?? ''}${run}\t${count}\n`;
  }
  return files;
}

it('scores as the recursive definition does', () => {
  const sentence = fc.array(fc.constantFrom('a', 'a', 'a', 'b', 'b', 'c', 'left', '<UNK>'), { maxLength: 9 });
  const orders = fc.integer({ min: 1, max: 7 });
  const settings = fc.record({ order: orders, minCount: fc.integer({ min: 1, max: 2 }) });
  return fc.assert(
    fc.asyncProperty(
      fc.array(sentence),
      sentence,
      orders,
      settings,
      async (text, other, written, options) => {
        const sentences = [[...'aabacab'], ...text];
        const counts = countRuns(sentences);
        const vocabulary = vocabularyOf(['unseen', 'c', 'b', 'a', '<UNK>']);
        const model = new NgramModel(
          await readWeb1t(scratch(filesOf(counts, written))(), vocabulary, options),
        );
        const order = Math.min(written, options.order);
        expect(model.order).toBe(order);

        const count = (words) => counts.get(words.join(' ').replace(/^(<S> )+(?=<S>)/, '')) ?? 0;
        const isKept = (words) => !words.includes('left') && !words.includes('<UNK>');
        const score = (history, word) => {
          const found = isKept([...history, word]) ? count([...history, word]) : 0;
          if (history.length === 0) return (found || 1) / count([]);
          return found >= options.minCount ? found / count(history) : 0.4 * score(history.slice(1), word);
        };
        for (const words of [...sentences, other, ['a', 'unseen', ...other]]) {
          const padded = [...Array(order - 1).fill('<S>'), ...words];
          const expected = [...words, '</S>'].map((word, at) =>
            score(padded.slice(at, at + order - 1), word),
          );
          const ids = [...words.map((word) => vocabulary.id(word)), SENTENCE_END];
          expect(walk(model, model.startState, ids).map((step) => step.score)).toEqual(
            expected.map((value) => expect.closeTo(Math.log(value), 4)),
          );
        }
      },
    ),
  );
});

const FILES = {
  '1gms/total': '9000000000000\n',
  '1gms/vocab': '</S>\t2000000000000\n<S>\t2000000000000\nfox\t1000000000000\nred\t4000000000000\n',
  '2gms/2gm.idx': '2gm-0000.gz\t<S> red\n2gm-0001.gz\tred fox\n',
  '2gms/2gm-0000': '<S> red\t70\n',
  '2gms/2gm-0001': 'red fox\t50\n',
  '3gms/3gm-0000': '<S> red fox\t40\n',
};
const WORDS = ['red', 'fox'];

function read(files, options?, words = WORDS) {
  const present = Object.entries(files).filter(([, content]) => content !== undefined);
  return readWeb1t(scratch(Object.fromEntries(present))(), vocabularyOf(words), options);
}

const changed = (change) =>
  Object.fromEntries(Object.entries(FILES).map(([name, text]) => change(name, text)));
const gzipped = changed((name, text) => [`${name}.gz`, gzipSync(text)]);

it.each([
  ['gzipped', gzipped],
  ['unpacked beside the originals', { ...FILES, ...gzipped }],
  ['saved on Windows', changed((name, text) => [name, `\ufeff${text.replaceAll('\n', '\r\n\r\n')}`])],
  ['with spaces for tabs', changed((name, text) => [name, text.replaceAll('\t', ' ')])],
  ['under data/', changed((name, text) => [`data/${name}`, text])],
  ['without a total', { ...FILES, '1gms/total': undefined }],
  ['with only the words by count', changed((name, text) => [name.replace('vocab', 'vocab_cs'), text])],
])('reads files %s', async (_, files) => {
  expect(await read(files)).toEqual(await read(FILES));
});

it('adds words to the vocabulary only when asked', async () => {
  const vocabulary = vocabularyOf(['red']);
  const folder = scratch(FILES)();
  expect((await readWeb1t(folder, vocabulary)).counts).toEqual([4, 1, 0]);
  expect((await readWeb1t(folder, vocabulary, { allWords: true })).counts).toEqual([5, 2, 1]);
});

it.each([
  [{ '2gms/2gm-0001': 'red fox\t50\nold hen\n' }, /2gm-0001, line 2: expected a 2-gram, a tab and/],
  [{ '2gms/2gm-0001': 'red fox\t0\n' }, /line 1: expected/],
  [{ '2gms/2gm-0001': 'red fox\t1e3\n' }, /line 1: expected/],
  [{ '2gms/2gm-0001': '\n' }, /2gm-0001, line 1: .* empty/],
  [{ '2gms/2gm-0001': '\n<S> red\t70\n' }, /2gm-0001, line 2: "<S> red" is listed twice/],
  [{ '2gms/2gm-0001': gzipSync('red fox\t50\n').subarray(0, 20) }, /2gm-0001: the gzip data is cut short/],
  [{ '2gms/2gm-0001': undefined }, /2gm.idx, line 2: the file 2gm-0001.gz is missing/],
  [{ '3gms/3gm-0002': 'red fox </S>\t40\n' }, /before .*3gm-0002 is missing/],
  [{ '5gms/5gm-0000': '' }, /4gms: no such file or folder/],
  [{ '4gms/notes': '' }, /4gms has no count file/],
  [{ '3gms/3gm-0000': '<S> red fox\t71\n' }, /line 1: the count 71 is above the 70 of "<S> red"/],
  [{ '3gms/3gm-0000': '<S> fox red\t40\n' }, /line 1: "<S> fox" is not among the 2-grams/],
  [{ '1gms/total': 'many\n' }, /total, line 1: expected a whole count/],
  [{ '1gms/total': '5\n' }, /vocab, line 1: .* above the 5 of all words/],
  [{ '1gms/vocab': '</S>\t90\n<S>\t90\nred\t90\n' }, /2gm-0001, line 1: the word "fox" is not among/],
  [{ '1gms/vocab': '</s>\t90\n<s>\t90\nred\t90\n' }, /lacks <S> or <\/S>/],
  [{ '1gms/vocab': undefined }, /has no 1gms\/vocab.gz/],
])('names fault %#', async (change, message) => {
  await expect(read({ ...FILES, ...change })).rejects.toThrow(message);
});

it('refuses more n-grams than the limit, and counts of another language', async () => {
  expect((await read(FILES, { limit: 7 })).counts).toEqual([5, 2, 1]);
  await expect(read(FILES, { limit: 6 })).rejects.toThrow(/3gm-0000, line 1: .* at most 6 n-grams/);
  await expect(read(FILES, {}, ['rouge'])).rejects.toThrow('no word of the vocabulary');
});

it('tells a folder of counts from other paths', () => {
  const path = scratch(FILES);
  expect(['', '2gms', '1gms/total', 'none'].map((name) => isWeb1tFolder(path(name)))).toEqual([
    true,
    false,
    false,
    false,
  ]);
});
