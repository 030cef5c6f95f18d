import { UserError } from '../base/errors.ts';
import type { Checked, SegmentContext } from '../check/check.ts';
import { checkTranslation, type Flag } from '../check/index.ts';
import { checkSegments, type SegmentFlag, type TranslatedSegment } from '../check/segments.ts';
import type { Term } from '../check/terms/term.ts';
import { Glossary, type GlossaryEntry } from '../memory/glossary.ts';
import type { Examples } from '../memory/memories.ts';
import type { Match, MatchOptions } from '../memory/near/matches.ts';
import type { Pair, StoredPair } from '../memory/pairs.ts';
import type { Manifest } from '../model/manifest.ts';
import { type Model, nameValues } from '../model/model.ts';
import type { Word } from '../text/target-ids.ts';
import type { Range } from '../text/tokens/token.ts';
import { bestCombinations } from './candidates/combine.ts';
import { type Draft, wordsOf } from './candidates/draft.ts';
import { type Consultation, consult, type Message, recallLine, syntaxOfLine } from './candidates/consult.ts';
import { Engine, type EngineOptions } from './engine.ts';
import { checkRanges, type Input, type Source } from './input/reader.ts';
import { stretchesOf } from './input/stretches.ts';
import { type SurveyedSentence, Surveyor } from './input/survey.ts';
import { LanguageWatch } from './input/wrong-language.ts';
import { type Choice, findChoices } from './interactive/choices.ts';
import { Completer } from './interactive/completion.ts';
import { holdsMarkup, listWithMarkup } from './markup/plain.ts';
import { joinStretches, replaceStretches } from './output/join-stretches.ts';
import { describe, describeReranking, type Translation } from './output/translation.ts';

export const MOST_ALTERNATIVES = 10_000;

export interface TranslatorOptions extends EngineOptions {
  /** Terms that must be used, beside the model's own and ahead of them. One whose target is its source is not translated. */
  glossary?: readonly Term[];
}

export interface LineOptions {
  /** Each of these ranges of the text comes out once, unchanged, as one word. */
  keep?: readonly Range[];
  /** What each of these ranges holds is translated together. Of two that cross, the first holds. */
  zones?: readonly Range[];
}

type Ranges = Required<LineOptions>;

function rangesIn(source: Source, { keep = [], zones = [] }: LineOptions): Ranges {
  checkRanges([...keep, ...zones], source);
  return { keep, zones };
}

export interface CompleteOptions extends LineOptions {
  /** The line's translation, for a caller who has it already. It saves making it again. */
  best?: string;
}

export interface ExplainOptions extends LineOptions {
  /** False leaves out `flags` and `matches`, for a caller who checks the whole of which the line is a part. */
  check?: boolean;
}

/** Translates text and lattices with a model that is in memory. It needs nothing of Node's. */
export class Translator {
  readonly manifest: Manifest;
  private readonly engine: Engine;
  private modelGlossary?: Glossary;
  private completing?: { key: string; completer: Completer };
  private surveyor?: Surveyor;

  protected constructor(manifest: Manifest, engine: Engine) {
    this.manifest = manifest;
    this.engine = engine;
  }

  static async fromModel(model: Model, options: TranslatorOptions = {}): Promise<Translator> {
    const { manifest, buffers, corrections } = model;
    const translator = new this(manifest, await Engine.load(manifest, buffers, options));
    if (model.glossary?.length) {
      translator.setGlossary(model.glossary);
      translator.modelGlossary = translator.engine.reader.glossary;
    }
    if (options.glossary) translator.setGlossary(options.glossary);
    if (corrections) translator.setCorrections(corrections);
    if (model.struck) translator.setStruck(model.struck);
    return translator;
  }

  /** The weights of a translation's `features`. */
  get weights(): Record<string, number> {
    return nameValues(this.engine.passes.weights, this.engine.passes.featureNames);
  }

  /** It takes and gives text that is cut into tokens. */
  get pretokenized(): boolean {
    return this.engine.reader.text.settings.pretokenized;
  }

  /** The best translation of a lattice, or of text line for line, with its indents and line ends. */
  translate(source: Source, options: LineOptions = {}): string {
    const ranges = rangesIn(source, options);
    if (typeof source !== 'string') return this.translateOne(source, ranges);
    const stretches = stretchesOf(source, ranges);
    const texts = stretches.map((stretch) => this.translateOne(stretch.text, stretch));
    return replaceStretches(source, stretches, texts).text;
  }

  /** The best translation of one line or lattice, with the phrases and scores behind it. */
  explain(source: Source, options?: ExplainOptions): Translation {
    return this.alternatives(source, 1, options)[0];
  }

  /** Up to `count` different translations of one line or lattice, best first. A stored one leads. */
  alternatives(
    source: Source,
    count: number,
    { check = true, ...options }: ExplainOptions = {},
  ): Translation[] {
    if (!Number.isInteger(count) || count < 1 || count > MOST_ALTERNATIVES) {
      throw new UserError(`the number of alternatives must be a whole number from 1 to ${MOST_ALTERNATIVES}`);
    }
    const translations = this.listStretches(source, count, rangesIn(source, options));
    if (!check) return translations;
    for (const one of translations) one.flags = this.check(one.source, one.text, { byModel: true });
    translations[0].matches = this.matches(translations[0].source);
    return translations;
  }

  /** The best translation of a line that begins with `prefix`, whose last word may be unfinished. */
  complete(line: string, prefix: string, { best, ...options }: CompleteOptions = {}): string {
    // A line is asked for again at every key.
    const key = JSON.stringify([line, options, best]);
    if (this.completing?.key !== key)
      this.completing = {
        key,
        completer: new Completer(this.engine, line, options, best ?? this.translate(line, options)),
      };
    return this.completing.completer.complete(prefix);
  }

  /** Up to `count` translations of one stretch of a line, the likeliest in that line first. */
  choices(line: string, range: Range, count = 10, { keep = [] }: LineOptions = {}): Choice[] {
    checkRanges([range, ...keep], line);
    const { engine } = this;
    const { reader, writer } = engine;
    const clause = engine
      .clausesOf(reader.read(line, { keep }))
      .find(({ tokens }) => tokens.some(({ start }) => start === range[0]));
    const write = (words: Word[]): string => writer.target.write(words, line, true).text;
    const phrases = clause ? findChoices(engine.passes.decoder, clause, range, write) : [];
    if (phrases.length > 0) return phrases.slice(0, count);
    // No one phrase covers it, so it is translated by itself.
    const input = reader.read(line.slice(...range));
    const found = engine.draft(input, count, { explained: false }).map(({ best }) => best);
    const texts = bestCombinations(found, count).map(
      (drafts) => writer.target.write(wordsOf(drafts), input.line, true).text,
    );
    return [...new Set(texts)].filter(Boolean).map((text) => ({ text, origin: 'rule', probability: 0 }));
  }

  /** The faults of anyone's translation of a segment. */
  check(source: Checked, target: Checked, segment?: SegmentContext): Flag[] {
    return checkTranslation(source, target, { ...this.engine.checkContext, ...segment });
  }

  /** A message if the start of a text is clearly not in the model's source language. It takes a few sentences to tell. */
  languageWarning(text: string | readonly string[]): string | undefined {
    return new LanguageWatch(this.engine.memory, this.manifest.from).add([text].flat()).warning();
  }

  /** The same for all the segments of a file, which must also agree with each other. */
  checkAll(segments: readonly TranslatedSegment[]): SegmentFlag[] {
    return checkSegments(segments, this.engine.checkContext);
  }

  /** The stored pairs whose sources are most like `text`, the best first. */
  matches(text: string, { limit, least }: MatchOptions = {}): Match[] {
    return this.engine.matches.find(text, { limit, least, skipSame: this.engine.skipSame });
  }

  /** All that the memory says of a document's segment. */
  consult(message: Message): Consultation {
    return consult(message, this.engine);
  }

  /** A line's sentences, and what the model knows of each word. Nothing is translated. */
  survey(line: string): SurveyedSentence[] {
    return (this.surveyor ??= new Surveyor(this.engine)).survey(line);
  }

  /** The glossary's terms that a text holds, in its order. */
  termsIn(text: string): Term[] {
    return (this.engine.checkContext.terms?.find(text, this.manifest.from) ?? []).map(({ term }) => term);
  }

  /** Training pairs that hold a phrase of an explanation, or any source text. */
  examples(phrase: Pair | string, limit = 10): Pair[] {
    const pair = typeof phrase === 'string' ? { source: phrase, target: '' } : phrase;
    return this.engine.memories.examples(pair, limit).examples;
  }

  /** The same, and how many there are in all. */
  countExamples(phrase: Pair, limit = 10): Examples {
    return this.engine.memories.examples(phrase, limit, { counts: true });
  }

  /** Replaces the terms of the `glossary` option, or of the last call. The model's own stay, behind these. */
  setGlossary(entries: readonly GlossaryEntry[]): void {
    const { reader, writer } = this.engine;
    const models = { source: reader.text, target: writer.target, kinship: reader.kinship };
    this.completing = undefined;
    reader.glossary = new Glossary(entries, models, this.modelGlossary);
    this.engine.checkContext.terms = reader.glossary.list;
  }

  /** For this translator alone. A `CorrectionLog` keeps corrections in the model's folder. */
  learn(correction: StoredPair): void {
    this.completing = undefined;
    this.engine.changeCorrections((own) => own.learn(correction));
  }

  /** Makes these all its corrections. Of two for one source, the later holds. */
  setCorrections(corrections: readonly StoredPair[]): void {
    this.completing = undefined;
    this.engine.changeCorrections((own) => own.replace(corrections));
  }

  /** Makes these all the pairs of its memories that it never uses. A `CorrectionLog` keeps them for a model. */
  setStruck(pairs: readonly Pair[]): void {
    this.completing = undefined;
    this.engine.memories.setStruck(pairs);
  }

  private listStretches(source: Source, count: number, ranges: Ranges): Translation[] {
    if (typeof source !== 'string' || source === '') return this.listOne(source, count, ranges);
    const stretches = stretchesOf(source, ranges);
    const lists = stretches.map((stretch) => this.listOne(stretch.text, count, stretch));
    return stretches.at(0)?.text === source ? lists[0] : joinStretches(source, stretches, lists);
  }

  private listOne(source: Source, count: number, ranges: Ranges): Translation[] {
    const syntax = syntaxOfLine(source, ranges, this.engine);
    if (!syntax || typeof source !== 'string') return this.listPlain(source, count, ranges);
    const list = (line: string, frame: LineOptions): Translation[] =>
      this.listPlain(line, count, rangesIn(line, frame));
    const search = (): Translation[] =>
      syntax.accelerator || holdsMarkup(source)
        ? listWithMarkup(source, count, list, syntax, (text) => this.termsIn(text))
        : list(source, ranges);
    return this.afterStored(recallLine(source, syntax, this.engine), count, search);
  }

  private listPlain(source: Source, count: number, ranges: Ranges): Translation[] {
    const input = this.engine.reader.read(source, ranges);
    const recalled = this.engine.recall.apply(input, ranges.keep);
    return this.afterStored(recalled === input ? undefined : recalled, count, () => this.list(input, count));
  }

  /** A stored translation leads, and nothing is searched for unless more are wanted. */
  private afterStored(
    recalled: Input | undefined,
    count: number,
    search: () => Translation[],
  ): Translation[] {
    if (!recalled) return search();
    const [stored] = this.list(recalled, 1);
    const others = count > 1 ? search().filter(({ text }) => text !== stored.text) : [];
    return [stored, ...others].slice(0, count);
  }

  private list(input: Input, count: number): Translation[] {
    // Different words can be written alike, so a few spare ones are taken.
    const sought = count === 1 ? 1 : Math.ceil(1.2 * count) + 5;
    const found = this.engine.draft(input, sought, { explained: true });
    const distinct = new Map<string, Translation>();
    for (const drafts of bestCombinations(
      found.map(({ best }) => best),
      sought,
    )) {
      const translation = this.describe(drafts, input);
      if (!distinct.has(translation.text)) distinct.set(translation.text, translation);
      if (distinct.size === count) break;
    }
    const translations = [...distinct.values()];
    const rank = found.reduce((lowest, clause) => Math.max(lowest, clause.rank), 0);
    if (rank > 0) {
      const first = this.describe(
        found.map(({ firstPass }) => firstPass),
        input,
      );
      translations[0].reranking = describeReranking(translations[0], first, rank, this.engine.passes);
    }
    return translations;
  }

  /** The text of `explain`, without the work of explaining. */
  private translateOne(source: Source, ranges: Ranges): string {
    if (syntaxOfLine(source, ranges, this.engine)) return this.listOne(source, 1, ranges)[0].text;
    const input = this.engine.recall.apply(this.engine.reader.read(source, ranges), ranges.keep);
    return this.engine.writer.write(
      this.engine.draft(input, 1, { explained: false }).map(({ best }) => best[0]),
      input,
    ).text;
  }

  private describe(drafts: Draft[], input: Input): Translation {
    return describe(drafts, input, this.engine.writer.write(drafts, input), this.engine.passes);
  }
}
