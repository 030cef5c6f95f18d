import { existsSync, readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { hasShared, scratch, shared } from '../../../test/support/files.ts';
import { UserError } from '../../base/errors.ts';
import { toSequences } from '../../base/sequences.ts';
import { estimateKneserNey } from '../../lm/kneser-ney.ts';
import { NgramModel } from '../../lm/ngram-model.ts';
import { scoreSentence } from '../../lm/perplexity.ts';
import { splitWords } from '../../lm/split-words.ts';
import { Vocabulary } from '../../text/vocabulary.ts';
import { readArpa, writeArpa } from './arpa.ts';

// The trigram lacks both its prefix and its suffix.
const PRUNED = `\\data\\
ngram 1=5
ngram 2=2
ngram 3=1

\\1-grams:
-2\t<unk>
-99\t<s>\t-0.5
-1\t</s>
-0.75\tred\t-0.25
-1.5\tfox\t-0.125

\\2-grams:
-0.5\tfox </s>
-0.25\t<s> red\t-1

\\3-grams:
-0.0625\tred red fox

\\end\\
`;

async function load(path, options = {}) {
  const vocabulary = new Vocabulary();
  const model = new NgramModel(await readArpa(path, vocabulary, options));
  return (line) =>
    scoreSentence(
      model,
      splitWords(line).map((word) => vocabulary.id(word)),
    ).log10Probability;
}

const parse = (content, options = {}) => load(scratch({ 'x.arpa': content })('x.arpa'), options);

describe('readArpa', () => {
  it.each([
    ['as it is', PRUNED],
    ['gzipped', gzipSync(PRUNED)],
    ['with a byte-order mark and CRLF', `\ufeff${PRUNED.replaceAll('\n', '\r\n')}`],
    [
      'with a preamble and other spacing',
      `By a toolkit\n\n${PRUNED.replaceAll('\t', '  ').replaceAll('=', ' = ')}`,
    ],
    ['without empty lines', PRUNED.replaceAll('\n\n', '\n').trimEnd()],
    ['with <UNK>', PRUNED.replace('<unk>', '<UNK>')],
    ['with exponents and infinity', PRUNED.replace('-99', '-inf').replace('-0.75', '-7.5E-1')],
  ])('reads a pruned model %s', async (_, content) => {
    const score = await parse(content);
    expect(score('red red fox')).toBeCloseTo(-0.25 - (1 + 0.25 + 0.75) - 0.0625 - 0.5, 5);
    expect(score('red fox')).toBeCloseTo(-0.25 - (1 + 0.25 + 1.5) - 0.5, 5);
    expect(score('hen')).toBeCloseTo(-(0.5 + 2) - 1, 5);
  });

  it('takes <UNK> for a word when <unk> is there too', async () => {
    const score = await parse(PRUNED.replace('1=5', '1=6').replace('-2\t', '-3\t<UNK>\n-2\t'));
    expect(score('<UNK>') - score('hen')).toBeCloseTo(-1, 5);
  });

  it('warns of a model without <unk>', async () => {
    const warnings = [];
    const score = await parse(PRUNED.replace('<unk>', 'owl'), { onWarning: (text) => warnings.push(text) });
    expect(warnings).toEqual([expect.stringContaining('has no <unk>')]);
    expect(score('hen')).toBeCloseTo(-101.5, 4);
  });

  it.each([
    ['\\data\\', 'data', /x.arpa has no \\data\\ line/],
    ['ngram 2=2', 'ngram 3=2', /line 3: expected "ngram 2="/],
    ['ngram 2=2', 'ngram 2=9999999999999', /line 17: 2 2-grams .* header says 9999999999999/],
    ['\\2-grams:', '\\3-grams:', /line 13: expected \\2-grams:/],
    ['-0.75', '-0,75', /line 10: expected a number .* not "-0,75"/],
    ['-0.75', 'NaN', /line 10: expected a number/],
    ['-0.75', '0.75', /line 10: .* above zero/],
    ['fox </s>', 'fox', /line 14: expected a log probability, a 2-gram/],
    ['fox </s>', 'hen </s>', /line 14: the word "hen" is not among the 1-grams/],
    ['fox </s>', '<s> red', /line 15: "<s> red" is listed twice/],
    ['-1\t</s>', '-1\towl', /line 13: the 1-grams lack <\/s>/],
    ['\\end\\\n', '', /line 19: .* cut short/],
    ['\\end\\\n', `\\end\\\n${PRUNED}`, /line 21: there is more text/],
  ])('says what is wrong when %j becomes %j', async (from, to, message) => {
    const failure = parse(PRUNED.replace(from, to));
    await expect(failure).rejects.toThrow(message);
    await expect(failure).rejects.toThrow(UserError);
  });

  it.skipIf(!hasShared)("gives Moses's scores with a model from KenLM", async () => {
    const score = await load(shared('baselines/moses-model/lm.arpa.gz'));
    const lines = readFileSync(shared('baselines/moses-model/phrase.nbest'), 'utf8').trimEnd().split('\n');
    for (const line of lines) {
      const [, text, features] = line.split(' ||| ');
      expect(score(text) * Math.LN10).toBeCloseTo(Number(/LM0= (\S+)/.exec(features)[1]), 2);
    }
  });
});

describe('writeArpa', () => {
  function estimate(sentences) {
    const vocabulary = new Vocabulary();
    const ids = sentences.map((words) => words.map((word) => vocabulary.add(word)));
    return { vocabulary, ids, model: estimateKneserNey(toSequences(ids), 3).model };
  }

  it('escapes words that look like markers, and the reader undoes it', async () => {
    const words = ['<s>', '</s>', '<unk>', '\\<s>', '<UNK>', '\\end\\', '__proto__', '-1', 'a\u00a0b'];
    const sentences = words.map((_, index) => words.slice(0, index + 1));
    const { vocabulary, ids, model } = estimate(sentences);
    const path = scratch()('x.arpa.gz');
    await writeArpa(path, model, vocabulary);
    expect(gunzipSync(readFileSync(path)).toString()).toContain('\t<s> \\<s> \\</s>\n');
    const score = await load(path);
    sentences.forEach((sentence, index) => {
      const expected = scoreSentence(new NgramModel(model), ids[index]).log10Probability;
      expect(score(sentence.join(' '))).toBeCloseTo(expected, 5);
    });
  });

  it.each(['x.arpa', 'x.arpa.gz'])('refuses a word with a space, and leaves no %s', async (name) => {
    const { vocabulary, model } = estimate([['New York']]);
    const path = scratch()(name);
    await expect(writeArpa(path, model, vocabulary)).rejects.toThrow(/cannot hold the word "New York"/);
    expect(existsSync(path)).toBe(false);
  });
});
