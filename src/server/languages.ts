/** Finds the model for the languages that a client names. */
import { UserError } from '../base/errors.ts';
import { sum } from '../base/lists.ts';
import {
  englishName,
  fit,
  locale as localeOf,
  spelling,
  standardCode,
} from '../formats/corpora/language-labels.ts';
import type { Model } from '../model/model.ts';
import { partOf } from '../model/parts.ts';
import { UNSPACED } from '../text/characters.ts';
import { primaryLanguage } from '../text/languages/language-code.ts';
import { UNKNOWN, Vocabulary } from '../text/vocabulary.ts';
import type { ServedModel } from './served-model.ts';

/** LibreTranslate's own codes. */
const ALIASES = new Map([
  ['pb', 'pt-BR'],
  ['zt', 'zh-Hant'],
]);
const WORD = new RegExp(String.raw`(${UNSPACED}+)|[[\p{L}\p{M}]--${UNSPACED}]+`, 'gv');
const DETECTED_FROM = 200;
const LONGEST_UNSPACED_WORD = 6;
const LONGEST_CODE = 35;

export function describeLanguage(code: string): { code: string; name: string } {
  try {
    return { code, name: englishName(standardCode(code)) ?? code };
  } catch {
    // Users may make up codes.
    return { code, name: code };
  }
}

/** The code without its region, and with its script only if that is not the language's usual one. */
function broadCode(code: string): string {
  const language = primaryLanguage(code);
  const script = fit(language, code) === 1 ? localeOf(code)?.maximize().script : undefined;
  return script ? `${language}_${script}` : language;
}

/** Weblate matches codes letter for letter. It tries one such as `pt_BR` or `zh_Hant`, and then its first part. */
export function listLanguages(models: Pick<ServedModel, 'from' | 'to'>[]): object[] {
  const own = models.flatMap(({ from, to }) => [from, to]);
  const codesFor = (code: string): string[] => {
    const broad = broadCode(code);
    const hasRival = own.some((other) => spelling(other) !== spelling(code) && broadCode(other) === broad);
    return [code, ...(hasRival ? [standardCode(code).replaceAll('-', '_')] : []), broad];
  };
  const pairs = models.map(({ from, to }) => [codesFor(from), codesFor(to)]);
  return [...new Set(pairs.flat(2))].map((code) => ({
    ...describeLanguage(code),
    targets: [...new Set(pairs.flatMap(([from, to]) => (from.includes(code) ? to : [])))],
  }));
}

const labelOf = (code: string): string => ALIASES.get(code.toLowerCase()) ?? code.slice(0, LONGEST_CODE);

function bestFitting(models: ServedModel[], side: 'from' | 'to', code: string): ServedModel[] {
  const exact = models.filter((model) => model[side] === code);
  if (exact.length > 0) return exact;
  const fits = models.map((model) => fit(labelOf(code), model[side]));
  const best = Math.max(1, ...fits);
  return models.filter((_, at) => fits[at] === best);
}

/** The models that fit `code` best on one side. There is at least one. */
export function modelsFor(
  models: ServedModel[],
  side: 'from' | 'to',
  code: string,
  context = '',
): ServedModel[] {
  const found = bestFitting(models, side, code);
  if (found.length > 0) return found;
  throw new UserError(
    `${labelOf(code)} is not supported as a ${side === 'from' ? 'source' : 'target'}${context}`,
  );
}

/** The models that serve a pair, however well. */
export const modelsOfPair = (models: ServedModel[], from: string, to: string): ServedModel[] =>
  models.filter((model) => fit(labelOf(from), model.from) > 0 && fit(labelOf(to), model.to) > 0);

/** Of several models for one pair, the first. */
export function modelForPair(models: ServedModel[], from: string, to: string): ServedModel {
  // The source that fits best may have no model for this target, where another has.
  const serving = modelsOfPair(models, from, to);
  const sources = modelsFor(serving.length > 0 ? serving : models, 'from', from);
  return modelsFor(sources, 'to', to, ` for ${sources[0].from}`)[0];
}

const vocabularies = new WeakMap<Model, Record<'from' | 'to', Vocabulary>>();

function vocabulariesOf(model: Model): Record<'from' | 'to', Vocabulary> {
  const of = (side: 'source' | 'target'): Vocabulary => new Vocabulary(partOf(model.buffers, side));
  const both = vocabularies.get(model) ?? { from: of('source'), to: of('target') };
  vocabularies.set(model, both);
  return both;
}

export interface Guess {
  language: string;
  /** The percentage of the text's letters that lie in words which the model knows. */
  confidence: number;
  /** Missing for a language that is only a target. */
  model?: ServedModel;
}

/** The letters of a run without spaces that known words cover, taking the longest at each place. */
export function coveredIn(run: string, knows: (word: string) => boolean): number {
  let covered = 0;
  for (let at = 0, length; at < run.length; at += length || 1) {
    length = Math.min(LONGEST_UNSPACED_WORD, run.length - at);
    while (length > 0 && !knows(run.slice(at, at + length))) length--;
    covered += length;
  }
  return covered;
}

/** The models' languages, the likeliest for the start of `text` first. A source wins a tie with a target. */
export function detect(models: ServedModel[], text: string): Guess[] {
  const words = [...text.slice(0, DETECTED_FROM).matchAll(WORD)];
  const letters = sum(words.map(([word]) => word.length)) || 1;
  const guess = (model: ServedModel, side: 'from' | 'to'): Guess => {
    const vocabulary = vocabulariesOf(model.edition.model)[side];
    const knows = (word: string): boolean => vocabulary.id(word) !== UNKNOWN;
    const known = words.map(([word, run]) => {
      if (run) return coveredIn(run, knows);
      return knows(word) || knows(word.toLowerCase()) ? word.length : 0;
    });
    const confidence = Math.round((100 * sum(known)) / letters);
    return { language: model[side], confidence, model: side === 'from' ? model : undefined };
  };
  return (['from', 'to'] as const)
    .flatMap((side) => models.map((model) => guess(model, side)))
    .sort((a, b) => b.confidence - a.confidence);
}
