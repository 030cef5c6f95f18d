import type { Command } from 'commander';

/** In the order that `--help` shows them. */
export const commands: Command[] = [];
