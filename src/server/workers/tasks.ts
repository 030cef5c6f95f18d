/** All that a thread can be asked to do with a translator. */
import { range } from '../../base/lists.ts';
import { readGlossary } from '../../formats/glossaries/index.ts';
import type { Translator } from '../../translate/translator.ts';
import type { ArgumentsOf, ResponseOf } from '../api.ts';
import { translateFile, translateHtml } from './documents.ts';
import { translateLattices } from './lattices.ts';

/** As the translator ends lines. */
const LINE_END = /(\r?\n)/;

/** The best translation and up to `count` others. The nth has the nth translation of each line that has one. */
function withAlternatives(translator: Translator, text: string, count: number): string[] {
  const best = translator.translate(text);
  const parts = text
    .split(LINE_END)
    .map((part, at) => (at % 2 ? [part] : translator.alternatives(part, count + 1).map(({ text }) => text)));
  const others = range(count + 1).map((nth) => parts.map((texts) => texts.at(nth) ?? texts[0]).join(''));
  return [...new Set([best, ...others])].slice(0, count + 1);
}

export const TASKS = {
  text: (translator, texts: string[]) => texts.map((text) => translator.translate(text)),

  alternatives: (translator, { texts, count }: { texts: string[]; count: number }) =>
    texts.map((text) => withAlternatives(translator, text, count)),

  html: translateHtml,
  file: translateFile,
  lattices: translateLattices,

  explain: (translator, { text, alternatives }: ArgumentsOf<'explain'>): ResponseOf<'explain'> => ({
    lines: text.split(/\r?\n/).map((line) => translator.alternatives(line, alternatives)),
    weights: translator.weights,
  }),

  choices: (translator, { line, range, count }: ArgumentsOf<'choices'>) => ({
    choices: translator.choices(line, range, count),
  }),

  complete: (translator, { line, prefix }: ArgumentsOf<'complete'>) => ({
    text: translator.complete(line, prefix),
  }),

  examples: (translator, { count, ...phrase }: ArgumentsOf<'examples'>) => ({
    examples: translator.examples(phrase, count),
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
