import { readFileSync, writeFileSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { tsuji } from './support/cli.ts';
import { scratch } from './support/files.ts';

const TEXT = 'red fox\nred hen\nold hen\n';

describe('tsuji lm', () => {
  const file = scratch({ text: TEXT, blank: '\n \n', foreign: Buffer.from([0x6d, 0x0a, 0xff, 0x00]) });
  let training;
  beforeAll(() => {
    training = tsuji(['lm', 'train', file('text'), '-', '--out', file('x.lm'), '--order', '3'], 'old fox\n');
  });

  it('trains on several texts, and warns of discounts on standard error', () => {
    expect(training).toMatchObject({ status: 0, stdout: '' });
    expect(training.stderr).toMatch(/warning: .* discounts.*\n.*7 1-grams, 8 2-grams, 8 3-grams/);
  });

  it('scores each line, the same after conversion, in step with the perplexity', () => {
    const input = 'red fox\n\nred owl\n';
    const { stdout } = tsuji(['lm', 'score', file('x.lm'), '--lines'], input);
    expect(stdout).toMatch(/^(-\d+\.\d{6}\n){3}$/);
    const total = stdout.split('\n').reduce((sum, line) => sum + Number(line), 0);
    expect(tsuji(['lm', 'convert', file('x.lm'), file('x.arpa.gz')]).status).toBe(0);
    const result = JSON.parse(tsuji(['lm', 'score', file('x.arpa.gz'), '--json'], input).stdout);
    expect(result).toMatchObject({
      tokens: 7,
      unknownWords: 1,
      perplexity: expect.closeTo(10 ** (-total / 7), 3),
    });
    expect(tsuji(['lm', 'score', file('x.lm')], input).stdout).toContain(
      `Perplexity: ${result.perplexity.toFixed(2)}\n`,
    );
  });

  const counts = scratch({
    '1gms/vocab': '</S>\t2\n<S>\t2\nfox\t2\nred\t3\nowl\t1\n',
    '2gms/2gm-0000': '<S> red\t2\nred fox\t1\nred owl\t1\n',
  });

  it('builds from a folder of counts', () => {
    const build = (...args) => tsuji(['lm', 'train', counts(), '--out', file('c.arpa'), ...args]).stderr;
    expect(build('--min-count', '2')).toContain('6 1-grams, 1 2-grams');
    expect(build('--vocabulary', file('text'))).toContain('5 1-grams, 2 2-grams');
    const { stdout } = tsuji(['lm', 'score', file('c.arpa'), '--lines'], 'red fox\n');
    expect(Number(stdout)).toBeCloseTo(Math.log10((2 / 2) * (1 / 3) * (0.4 * 0.2)), 5);
  });

  it.each([
    [['train', counts(), file('text'), '--out', file('y.lm')], /Give it alone/],
    [['train', counts(), '--vocabulary', file('text'), '--out', file('text')], /would replace the input/],
    [['train', file('text'), '--min-count', '2', '--out', file('y.lm')], /need a folder/],
    [['train', file('blank'), '--out', file('y.lm')], /no words/],
    [['train', file('text'), '--out', file('text')], /would replace the input/],
    [['train', file('text'), '--out', file('y.lm'), '--order', '17'], /from 1 to 16/],
    [['score', file('x.lm')], /no lines to score/],
    [['score', file('foreign'), file('text')], /foreign is not a binary tsuji language model/],
  ])('refuses mistake %# in one line', (args, message) => {
    const { status, stdout, stderr } = tsuji(['lm', ...args]);
    expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
    expect(stderr.trimEnd().split('\n')).toEqual([expect.stringMatching(message)]);
    expect(readFileSync(file('text'), 'utf8')).toBe(TEXT);
  });

  it('refuses a damaged model by name', () => {
    const bytes = readFileSync(file('x.lm'));
    writeFileSync(file('bad.lm'), bytes.with(500, bytes[500] ^ 1));
    expect(tsuji(['lm', 'score', file('bad.lm')], TEXT).stderr).toMatch(/bad.lm is damaged/);
  });
});
