import { describe, expect, it } from 'vitest';
import { hasShared, shared } from '../../test/support/files.ts';
import { readAllLines } from '../io/lines.ts';
import { score } from './score.ts';

const figures = async (hypotheses, references, options?) =>
  (await score(hypotheses, references, options)).map((result) => result.score);
const near = (values, digits) => values.map((value) => expect.closeTo(value, digits));

describe('score', () => {
  // The figures are those that sacreBLEU 2.6.0 gives.
  it.each([
    ['smoothing', ['a b x c d y'], [['a b c d e f g']], 19.433094, 15.551463],
    ['no match', ['a b c d'], [['w x y z']], 0.0, 0.0],
    ['output shorter than four words', ['a b c'], [['a b c']], 0.0, 100.0],
    ['empty lines', ['', 'a b c d e', 'x y'], [['a b', 'a b c d', '']], 58.143074, 81.230552],
    ['a tie between references', ['a b c d e'], [['a b c d e f'], ['a b c d']], 100.0, 91.367713],
    [
      'an empty reference among others',
      ['a b c d', 'e'],
      [
        ['a b c d', 'e f g h i'],
        ['a a', ''],
      ],
      100.0,
      48.468016,
    ],
    ['characters beyond U+FFFF', ['😀😁 a b c d'], [['😀😂 a b c d']], 66.87403, 37.777778],
  ])('gives BLEU and chrF with %s', async (_, hypotheses, references, bleu, chrf) => {
    expect(await figures(hypotheses, references)).toEqual(near([bleu, chrf], 5));
  });

  it('gives the NIST scores of mteval-v13a', async () => {
    const hypotheses = ['the cat sat on a mat', 'a dog barks'];
    const first = ['the cat sat on the mat today', 'the dog barks at the cat'];
    const second = ['a cat is on a mat', 'a dog is barking'];
    expect(await figures(hypotheses, [first], { metrics: ['nist'] })).toEqual(near([1.7136], 4));
    expect(await figures(hypotheses, [first, second], { metrics: ['nist'] })).toEqual(near([3.6851], 4));
  });

  it('gives zero when either side is all blank', async () => {
    const metrics = ['bleu', 'chrf', 'nist'];
    for (const [one, other] of [
      ['', ''],
      ['a', ''],
      ['', 'a'],
    ]) {
      expect(await figures([one], [[other]], { metrics })).toEqual([0, 0, 0]);
    }
  });

  it('can ignore case and punctuation, but not vowel signs', async () => {
    const options = { lowercase: true, punctuation: false };
    expect(await figures(['Yes, IT is so!'], [['yes it is so']], options)).toEqual([100, 100]);
    expect((await figures(['की'], [['का']], options))[1]).toBeLessThan(100);
  });

  it.each([
    [['a', 'b', 'c'], [['a'], ['b'], ['c']], {}, /3 hypotheses, but reference 1 has 1/],
    [['a'], ['a'], {}, /wrong shape/],
    [['a'], [], {}, /wrong shape/],
    ['a', [['a']], {}, /array of strings/],
    [[], [[]], {}, /no lines/],
    [['a'], [['a']], { metrics: ['constructor'] }, /unknown metric "constructor"/],
    [['a'], [['a']], { tokenize: '14' }, /unknown tokeniser "14"/],
  ])('refuses %j with %j and %j', async (hypotheses, references, options, message) => {
    await expect(score(hypotheses, references, options)).rejects.toThrow(message);
  });
});

describe.skipIf(!hasShared)('score on real output', () => {
  const lines = (path) => readAllLines(shared(path));

  it("gives WMT22's published figures", async () => {
    const [hypotheses, reference] = await Promise.all(
      ['hyp.NT5', 'ref.A'].map((name) => lines(`data/metrics/wmt22-ja-en.${name}.en`)),
    );
    expect(await figures(hypotheses, [reference])).toEqual(near([26.62946364708, 51.2781198339], 9));
  });

  it("scores against Fisher's four references", async () => {
    const hypotheses = await lines('baselines/outputs/fisher-es-en.phrase.txt');
    const references = await Promise.all([0, 1, 2, 3].map((n) => lines(`data/fisher-es-en/test.en.${n}`)));
    const plain = { metrics: ['bleu'], lowercase: true, punctuation: false };
    expect(await figures(hypotheses, references, plain)).toEqual(near([27.46], 2));
    expect(await figures(hypotheses, references, { metrics: ['nist'] })).toEqual(near([5.6818], 4));
  });
});

it('scores Thai by characters in every metric that counts words, and says so', async () => {
  const [hypotheses, references] = [['ฉันชอบกินข้าวต้ม'], [['ฉันชอบกินข้าวผัด']]];
  const metrics = ['bleu', 'ter'];
  const scores = await score(hypotheses, references, { metrics });
  expect(scores).toEqual(await score(hypotheses, references, { metrics, tokenize: 'char' }));
  expect(scores[0].signature).toContain('|tok:char|');
  expect(scores[1].score).toBeCloseTo((100 * 3) / 16);
});
