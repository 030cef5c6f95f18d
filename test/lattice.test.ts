import { expect, it } from 'vitest';
import { tsuji } from './support/cli.ts';

const LATTICE = "((('a',0.75,1),('c',0.25,2),),(('b',1,1),),)\n";
const run = (input, ...args) => tsuji(['lattice', '--input-format', 'plf', ...args], input);

it('prunes', () => {
  expect(run(LATTICE, '--beam', '1.2')).toMatchObject({ status: 0, stdout: LATTICE });
  expect(run(LATTICE, '--beam', '1').stdout).toBe("((('a',1,1),),(('b',1,1),),)\n");
});

it.each([
  ['plf', '()\n', LATTICE],
  ['cn', '*EPS* 1\n\n', 'a 0.75 *EPS* 0.25\nb 0.75 c 0.25\n\n'],
  ['text', '\n', 'a b\n'],
])('writes %s, with an empty item for a bad lattice', (to, empty, converted) => {
  expect(run(`((('a',1,2),),)\n()\n${LATTICE}`, '--to', to)).toEqual({
    status: 1,
    stdout: empty + empty + converted,
    stderr: expect.stringMatching(/^tsuji: standard input, line 1: lattice 1: "a" jumps past the end.*\n$/),
  });
});
