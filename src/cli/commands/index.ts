import type { Command } from 'commander';
import { compareCommand } from './compare.ts';
import { lmCommand } from './lm.ts';
import { scoreCommand } from './score.ts';
import { tokenizeCommand } from './tokenize.ts';

/** In the order that `--help` shows them. */
export const commands: Command[] = [scoreCommand, compareCommand, tokenizeCommand, lmCommand];
