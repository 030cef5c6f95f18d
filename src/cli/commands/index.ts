import type { Command } from 'commander';
import { ablateCommand } from './ablate.ts';
import { alignCommand } from './align.ts';
import { compareCommand } from './compare.ts';
import { latticeCommand } from './lattice.ts';
import { learnCommand } from './learn.ts';
import { lmCommand } from './lm.ts';
import { scoreCommand } from './score.ts';
import { segmentCommand } from './segment.ts';
import { serveCommand } from './serve.ts';
import { tokenizeCommand } from './tokenize.ts';
import { demoCommand } from './demo.ts';
import { exportCommand } from './export.ts';
import { importCommand } from './import.ts';
import { infoCommand } from './info.ts';
import { trainCommand } from './train.ts';
import { translateCommand } from './translate.ts';
import { tuneCommand } from './tune.ts';

/** In the order that `--help` shows them. */
export const commands: Command[] = [
  demoCommand,
  trainCommand,
  translateCommand,
  serveCommand,
  learnCommand,
  tuneCommand,
  infoCommand,
  scoreCommand,
  compareCommand,
  ablateCommand,
  tokenizeCommand,
  segmentCommand,
  alignCommand,
  lmCommand,
  latticeCommand,
  importCommand,
  exportCommand,
];
