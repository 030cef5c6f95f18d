/** All that a thread can be asked to do with a translator. */
import { readGlossary } from '../../formats/glossaries/index.ts';
import { evaluateSegments } from '../../report/evaluation.ts';
import { splitLines } from '../../translate/input/stretches.ts';
import type { Translator } from '../../translate/translator.ts';
import type { ArgumentsOf, ResponseOf } from '../api.ts';
import { exportJob } from '../jobs/tasks/export.ts';
import { readJob } from '../jobs/tasks/files.ts';
import { aids, analyzeJob, review } from '../jobs/tasks/review.ts';
import { asTyped } from '../protocols/omegat.ts';
import { translateSegment } from '../protocols/opus-cat/segment.ts';
import { translateWithStandIns } from '../protocols/weblate.ts';
import { translateFile, translateHtml } from './documents.ts';
import { translateLattices } from './lattices.ts';

export const TASKS = {
  /** A thread's first sentence takes many times as long as the next, whatever its language. */
  warmUp: (translator) => void translator.explain('No, a <b>Tom</b> in 12 %s.'),

  text: (translator, texts: string[]) => texts.map((text) => translateWithStandIns(translator, text)),

  alternatives: (translator, { texts, count }: { texts: string[]; count: number }) =>
    texts.map((text) => translator.alternatives(text, count + 1).map((one) => one.text)),

  tokens: (translator, text: string) =>
    translator.translate(translator.pretokenized ? text.trim().replace(/ +/g, ' ') : asTyped(text)),

  opusCat: translateSegment,
  html: translateHtml,
  file: translateFile,
  lattices: translateLattices,
  readJob,
  review,
  aids,
  analyzeJob,
  exportJob,

  explain: (translator, { text, alternatives }: ArgumentsOf<'explain'>): ResponseOf<'explain'> => ({
    lines: splitLines(text).map((line) => translator.alternatives(line, alternatives)),
    weights: translator.weights,
    warning: translator.languageWarning(text),
  }),

  choices: (translator, { line, range, count }: ArgumentsOf<'choices'>) => ({
    choices: translator.choices(line, range, count),
  }),

  complete: (translator, { line, prefix, best }: ArgumentsOf<'complete'>) => ({
    text: translator.complete(line, prefix, { best }),
  }),

  check: (translator, { pairs }: ArgumentsOf<'check'>) => ({
    flags: pairs.map(({ source, target }) => translator.check(source, target)),
  }),

  evaluate: (translator, pairs: ArgumentsOf<'evaluate'>['pairs']) =>
    evaluateSegments(
      translator,
      pairs.map(({ source, target }) => ({ source, references: [target] })),
    ),

  examples: (translator, { count, ...phrase }: ArgumentsOf<'examples'>) =>
    translator.countExamples(phrase, count),

  matches: (translator, { text, ...options }: ArgumentsOf<'matches'>) => ({
    matches: translator.matches(text, options),
  }),

  async glossary({ manifest: { from, to } }, { path, encoding }: { path: string; encoding?: string }) {
    const notes: string[] = [];
    return {
      entries: await readGlossary(path, { from, to, encoding, note: (note) => notes.push(note) }),
      notes,
    };
  },
} satisfies Record<string, (translator: Translator, args: never) => unknown>;

export type TaskName = keyof typeof TASKS;
