import type { Command } from 'commander';
import { lmCommand } from './lm.ts';
import { tokenizeCommand } from './tokenize.ts';

/** In the order that `--help` shows them. */
export const commands: Command[] = [tokenizeCommand, lmCommand];
