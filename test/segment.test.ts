import { expect, it } from 'vitest';
import { tsuji } from './support/cli.ts';
import { hasShared, scratch, shared } from './support/files.ts';

const segment = (args, input) => tsuji(['segment', '--language', 'ar', '--segmenter', ...args], input);
const path = scratch({ train: 'كتاب الكتاب\n', gold: 'و+ال+كتاب كتاب+ه في ال+كتاب\n' });

it('needs no other file, and writes one line for each line', () => {
  expect(segment(['buckwalter'], 'كِتَاب Tom\r\n\nوالكتاب عليه.').stdout).toBe(
    'كتاب Tom\n\nو+ ال+ كتاب على +ه .\n',
  );
});

it('measures word accuracy', () => {
  const evaluate = (type) => segment([type, '--train', path('train'), '--evaluate', path('gold')]).stdout;
  expect(evaluate('words')).toContain('50.00%: 2 of 4');
  expect(evaluate('buckwalter')).toContain('100.00%: 4 of 4');
});

it.each([
  [['buckwalter', '--gold', path('gold')], 'no use for --gold'],
  [['asvm', '--evaluate', path('gold')], '--train'],
  [['asvm', '--train', '-'], 'standard input'],
])('refuses %j', (args, message) => {
  expect(segment(args)).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining(message) });
});

it.skipIf(!hasShared)('tags over 95% of the words of one gold corpus after training on another', () => {
  const [gold, test] = ['wikinews.segmented.tsv', 'pud.conllu.gz'].map((name) =>
    shared(`data/arabic/${name}`),
  );
  const train = shared('data/tatoeba-ar-en/train.ar.gz');
  const { stdout } = segment(['asvm', '--train', train, '--gold', gold, '--evaluate', test]);
  expect(Number(/([\d.]+)%/.exec(stdout)[1])).toBeGreaterThan(95);
});
