import type { Command } from 'commander';

/** In the order that `--help` shows them. Each is loaded on demand, since loading is much of a short run. */
export const commands: Record<string, () => Promise<Command>> = {
  demo: async () => (await import('./demo.ts')).demoCommand,
  train: async () => (await import('./train.ts')).trainCommand,
  translate: async () => (await import('./translate.ts')).translateCommand,
  analyze: async () => (await import('./analyze.ts')).analyzeCommand,
  evaluate: async () => (await import('./evaluate.ts')).evaluateCommand,
  merge: async () => (await import('./merge.ts')).mergeCommand,
  check: async () => (await import('./check.ts')).checkCommand,
  serve: async () => (await import('./serve.ts')).serveCommand,
  learn: async () => (await import('./learn.ts')).learnCommand,
  memory: async () => (await import('./memory.ts')).memoryCommand,
  pair: async () => (await import('./pair.ts')).pairCommand,
  tune: async () => (await import('./tune.ts')).tuneCommand,
  info: async () => (await import('./info.ts')).infoCommand,
  score: async () => (await import('./score.ts')).scoreCommand,
  compare: async () => (await import('./compare.ts')).compareCommand,
  ablate: async () => (await import('./ablate.ts')).ablateCommand,
  tokenize: async () => (await import('./tokenize.ts')).tokenizeCommand,
  segment: async () => (await import('./segment.ts')).segmentCommand,
  align: async () => (await import('./align.ts')).alignCommand,
  lm: async () => (await import('./lm.ts')).lmCommand,
  lattice: async () => (await import('./lattice.ts')).latticeCommand,
  import: async () => (await import('./import.ts')).importCommand,
  export: async () => (await import('./export.ts')).exportCommand,
};
