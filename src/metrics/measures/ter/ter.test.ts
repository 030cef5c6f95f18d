import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { hasShared, shared } from '../../../../test/support/files.ts';
import { range } from '../../../base/lists.ts';
import { readAllLines } from '../../../io/lines.ts';
import { score } from '../../score.ts';
import { EditTable } from './edit-table.ts';

const run = async (hypotheses, references, options?) =>
  (await score(hypotheses, references, { metrics: ['ter'], ...options }))[0];
const numbers = (start, end) => range(end).slice(start).join(' ');
const rotated = (cut, length) => [`${numbers(cut, length)} ${numbers(0, cut)}`, [numbers(0, length)]];

describe('TER', () => {
  // The figures are those that sacreBLEU 2.6.0 gives.
  it.each([
    ['case and attached punctuation', 'A b, c', ['a B , c'], 50],
    ['more edits than words', 'hello hello the a dog', ['jumps dog lazy the'], 125],
    ['two references', 'a b c d', ['a b', 'a b c d e f g'], 44.444444],
    ['an empty reference among others', 'a b c', ['', 'a b c d e f g h'], 75],
    ['an empty reference', 'a', [''], 100],
    ['empty lines', '', [''], 0],
    ['the furthest shift', ...rotated(50, 52), 1.923077],
    ['a block too far to shift', ...rotated(51, 53), 7.54717],
    ['a block too long for one shift', ...rotated(11, 22), 9.090909],
    ['matches outside the band', ...rotated(30, 70), 100],
  ])('scores %s', async (_, hypothesis, references, expected) => {
    const files = references.map((line) => [line]);
    expect((await run([hypothesis], files)).score).toBeCloseTo(expected, 5);
  });

  it("has sacreBLEU's signature, and uses a tokeniser only if one is named", async () => {
    const texts = [['a, b'], [['a , b']]];
    expect((await run(...texts)).signature).toMatch(
      /^nrefs:1\|case:lc\|tok:tercom\|norm:no\|punct:yes\|asian:no\|/,
    );
    expect(await run(...texts, { tokenize: '13a' })).toMatchObject({
      score: 0,
      signature: expect.stringContaining('tok:13a'),
    });
  });

  it.skipIf(!hasShared)('equals sacreBLEU on real output', async () => {
    const hypotheses = await readAllLines(shared('baselines/outputs/tatoeba-ar-en.phrase.txt'));
    const reference = await readAllLines(shared('data/tatoeba-ar-en/test.en'));
    expect((await run(hypotheses, [reference])).score).toBeCloseTo(59.544554455, 8);
  });
});

describe('EditTable', () => {
  function distance(one, other) {
    if (one.length === 0 || other.length === 0) return one.length + other.length;
    const kept = distance(one.slice(1), other.slice(1)) + Number(one[0] !== other[0]);
    return Math.min(kept, 1 + distance(one.slice(1), other), 1 + distance(one, other.slice(1)));
  }

  it('equals brute force, also when it reuses a prefix', () => {
    const table = new EditTable();
    const sentence = fc.array(fc.nat(2), { minLength: 1, maxLength: 6 });
    fc.assert(
      fc.property(sentence, sentence, fc.nat(), (words, reference, cut) => {
        const kept = cut % words.length;
        const changed = [...words.slice(0, kept), ...words.slice(kept).reverse()];
        table.reset(words.length, Int32Array.from(reference));
        expect(table.align(Int32Array.from(words))).toBe(distance(words, reference));
        expect(table.distance(Int32Array.from(changed), kept)).toBe(distance(changed, reference));
      }),
    );
  });
});
