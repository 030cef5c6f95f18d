import { expect, it } from 'vitest';
import { tsuji } from './support/cli.ts';
import { scratch } from './support/files.ts';

it('writes one line for each line of standard input', () => {
  const { stdout } = tsuji(['tokenize', '--language', 'EN-us', '--lowercase'], "It's Tom.\r\n\na\rb\u2028c");
  expect(stdout).toBe("it 's tom .\n\na b c\n");
});

it('loads the Japanese dictionary', () => {
  expect(tsuji(['tokenize', '--language', 'ja'], '猫が好き。\n').stdout).toBe('猫 が 好き 。\n');
});

it('reads a legacy encoding only when it is named', () => {
  const file = scratch({ text: Buffer.from('caff\xe8!\n', 'latin1') })('text');
  const args = ['tokenize', file, '--language', 'it'];
  expect(tsuji([...args, '--encoding', 'windows-1252']).stdout).toBe('caffè !\n');
  expect(tsuji(args)).toMatchObject({ status: 1, stderr: expect.stringContaining('--encoding') });
});

it('has a flag for each text setting', () => {
  const flags = '--language en --no-punctuation --numbers digits --tokenizer web1t --patent-symbols';
  const { stdout } = tsuji(['tokenize', ...flags.split(' ')], 'Twenty-five at 5.degree., on 1/2/99.\n');
  expect(stdout).toBe('25 at 5 ° on 1/2/99\n');
});
