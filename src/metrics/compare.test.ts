import { describe, expect, it } from 'vitest';
import { hasShared, shared } from '../../test/support/files.ts';
import { readAllLines } from '../io/lines.ts';
import { compare } from './compare.ts';

const reference = Array.from({ length: 60 }, (_, line) => `this is line number ${line}`);
const spoilt = (every) => reference.map((line, index) => (index % every ? line : 'this is wrong'));

describe('compare', () => {
  it('finds a real difference, and none between a system and itself', async () => {
    const [[baseline], [same], [better]] = await compare([spoilt(2), spoilt(2), spoilt(20)], [reference]);
    expect(baseline).not.toHaveProperty('p');
    expect(same).toEqual({ ...baseline, p: 1 });
    expect(better.p).toBe(1 / 1001);
  });

  it('depends on the seed alone', async () => {
    const mean = async (seed) => (await compare([spoilt(2), spoilt(3)], [reference], { seed }))[1][0].mean;
    expect(await mean(1)).toBe(await mean(1));
    expect(await mean(1)).not.toBe(await mean(2));
  });

  it('refuses one system, a short system and no samples', async () => {
    await expect(compare([reference], [reference])).rejects.toThrow(/at least one other/);
    await expect(compare([reference, ['a']], [reference])).rejects.toThrow(/1 hypotheses.* 60/);
    await expect(compare([reference, reference], [reference], { samples: 0 })).rejects.toThrow(/samples/);
  });

  it.skipIf(!hasShared)("agrees with sacreBLEU's interval and p-value, within sampling error", async () => {
    const systems = await Promise.all(
      ['phrase', 'hiero'].map((name) => readAllLines(shared(`baselines/outputs/tatoeba-ja-en.${name}.txt`))),
    );
    const references = [await readAllLines(shared('data/tatoeba-ja-en/test.en'))];
    const [, [hiero]] = await compare(systems, references, {
      metrics: ['bleu'],
      lowercase: true,
      samples: 4000,
    });
    expect(Math.abs(hiero.mean - 28.954)).toBeLessThan(0.05);
    expect(Math.abs(hiero.margin - 1.569)).toBeLessThan(0.08);
    expect(Math.abs(hiero.p - 0.1076)).toBeLessThan(0.02);
  });
});
