import { UserError } from '../base/errors.ts';
import { labelsOf } from '../lattice/graph.ts';
import type { Manifest } from '../model/manifest.ts';
import { type Model, nameValues } from '../model/model.ts';
import type { Range } from '../text/tokens/token.ts';
import { type Choice, findChoices } from './interactive/choices.ts';
import { bestCombinations } from './candidates/combine.ts';
import { complete } from './interactive/completion.ts';
import { Engine } from './engine.ts';
import { Glossary, type GlossaryEntry } from '../memory/glossary.ts';
import { type Hypothesis, wordsOf } from './candidates/draft.ts';
import { checkRanges, type Input, InputReader, type Source } from './input/reader.ts';
import { holdsMarkup, translateMarkup } from './markup/plain.ts';
import type { Pair } from '../memory/memory.ts';
import { OutputWriter } from './output/writer.ts';
import type { Word } from '../text/target-ids.ts';
import { describe, describeReranking, type Translation } from './output/translation.ts';

export const MOST_ALTERNATIVES = 10_000;

export interface TranslatorOptions {
  /** False stops after the first pass. */
  rerank?: boolean;
  /** False leaves out the case and punctuation that the model would restore, and so does without the memory. */
  restore?: boolean;
  /** False searches even for the segments that the training data holds. */
  memory?: boolean;
  /** Terms that must be used. One whose target is its source is not translated. */
  glossary?: readonly Pair[];
}

export interface LineOptions {
  /** Each of these ranges of the text comes out once, unchanged, as one word. */
  keep?: readonly Range[];
}

/** Translates text and lattices with a model that is in memory. It needs nothing of Node's. */
export class Translator {
  readonly manifest: Manifest;
  private readonly reader: InputReader;
  private readonly engine: Engine;
  private readonly writer: OutputWriter;

  protected constructor(manifest: Manifest, reader: InputReader, engine: Engine, writer: OutputWriter) {
    this.manifest = manifest;
    this.reader = reader;
    this.engine = engine;
    this.writer = writer;
  }

  static async fromModel(model: Model, options: TranslatorOptions = {}): Promise<Translator> {
    const { rerank = true, restore = true, memory = true, glossary } = options;
    const { manifest, buffers, corrections } = model;
    const reader = await InputReader.load(buffers, manifest.recipe);
    const writer = await OutputWriter.load(buffers, restore);
    const translator = new this(
      manifest,
      reader,
      new Engine(model, reader, writer, { rerank, memory: memory && restore }),
      writer,
    );
    if (glossary) translator.setGlossary(glossary);
    if (corrections) translator.setCorrections(corrections);
    return translator;
  }

  /** The weights of a translation's `features`. */
  get weights(): Record<string, number> {
    return nameValues(this.engine.passes.weights, this.engine.passes.featureNames);
  }

  /** The best translation of a lattice, or of text line for line. */
  translate(source: Source, { keep = [] }: LineOptions = {}): string {
    checkRanges(keep, source);
    if (typeof source !== 'string') return this.translateOne(source, keep);
    return source.replace(/(?:[^\r\n]+|\r(?!\n))+/g, (line: string, offset: number) => {
      const own = keep.map(
        (range) => range.map((at) => Math.min(line.length, Math.max(0, at - offset))) as Range,
      );
      return keep.length === 0 && holdsMarkup(line)
        ? translateMarkup(line, this)
        : this.translateOne(line, own);
    });
  }

  /** The best translation of one line or lattice, with the phrases and scores behind it. */
  explain(source: Source, options?: LineOptions): Translation {
    return this.alternatives(source, 1, options)[0];
  }

  /** Up to `count` different translations of one line or lattice, best first. A stored one leads. */
  alternatives(source: Source, count: number, { keep = [] }: LineOptions = {}): Translation[] {
    if (!Number.isInteger(count) || count < 1 || count > MOST_ALTERNATIVES) {
      throw new UserError(`the number of alternatives must be a whole number from 1 to ${MOST_ALTERNATIVES}`);
    }
    checkRanges(keep, source);
    const input = this.reader.read(source, keep);
    const recalled = this.engine.recall.apply(input, keep);
    if (recalled === input) return this.list(input, count);
    const [stored] = this.list(recalled, 1);
    const others = count > 1 ? this.list(input, count).filter(({ text }) => text !== stored.text) : [];
    return [stored, ...others].slice(0, count);
  }

  /** The best translation of a line that begins with `prefix`, whose last word may be unfinished. */
  complete(line: string, prefix: string, options: LineOptions = {}): string {
    const best = this.translate(line, options);
    if (best.toLowerCase().startsWith(prefix.toLowerCase())) return prefix + best.slice(prefix.length);
    const { engine } = this;
    const input = this.reader.read(line, options.keep);
    const ids = engine.ids.fresh();
    const pieces = input.sentences
      .flatMap(({ pieces }) => pieces)
      .map((graph) => engine.prepare(graph, line, ids));
    return complete(prefix, { input, pieces, ids }, engine.passes.decoder, this.writer);
  }

  /** Up to `count` translations of one stretch of a line, the likeliest in that line first. */
  choices(line: string, range: Range, count = 10, { keep = [] }: LineOptions = {}): Choice[] {
    checkRanges([range, ...keep], line);
    const { engine, writer } = this;
    const graph = this.reader
      .read(line, keep)
      .sentences.flatMap(({ pieces }) => pieces)
      .find((one) => labelsOf(one).some(({ start }) => start === range[0]));
    const write = (words: Word[]): string => writer.target.write(words, line, true).text;
    const phrases = graph
      ? findChoices(engine.passes.decoder, engine.prepare(graph, line), range, write)
      : [];
    if (phrases.length > 0) return phrases.slice(0, count);
    // No one phrase covers it, so it is translated by itself.
    const input = this.reader.read(line.slice(...range));
    const found = engine.search(input, count, { explained: false }).map(({ best }) => best);
    const texts = bestCombinations(found, count).map(
      (pieces) => writer.target.write(wordsOf(pieces), input.line, true).text,
    );
    return [...new Set(texts)].filter(Boolean).map((text) => ({ text, origin: 'rule', probability: 0 }));
  }

  /** Training pairs that hold a phrase of an explanation, or any source text. */
  examples(phrase: Pair | string, limit = 10): Pair[] {
    const pair = typeof phrase === 'string' ? { source: phrase, target: '' } : phrase;
    return this.engine.memory?.examples(pair, limit) ?? [];
  }

  setGlossary(entries: readonly GlossaryEntry[]): void {
    this.reader.glossary = new Glossary(entries, this.reader.text, this.writer.target);
  }

  /** Teaches this translator alone. A `CorrectionLog` keeps corrections in the model's folder. */
  learn(correction: Pair): void {
    this.engine.teach((overlay) => overlay.learn(correction));
  }

  /** Makes these all its corrections. Of two for one source, the later holds. */
  setCorrections(corrections: readonly Pair[]): void {
    this.engine.teach((overlay) => overlay.replace(corrections));
  }

  private list(input: Input, count: number): Translation[] {
    // Different words can be written alike, so a few spare ones are taken.
    const sought = count === 1 ? 1 : Math.ceil(1.2 * count) + 5;
    const found = this.engine.search(input, sought, { explained: true });
    const distinct = new Map<string, Translation>();
    for (const pieces of bestCombinations(
      found.map(({ best }) => best),
      sought,
    )) {
      const translation = this.describe(pieces, input);
      if (!distinct.has(translation.text)) distinct.set(translation.text, translation);
      if (distinct.size === count) break;
    }
    const translations = [...distinct.values()];
    const rank = found.reduce((lowest, piece) => Math.max(lowest, piece.rank), 0);
    if (rank > 0) {
      const first = this.describe(
        found.map(({ firstPass }) => firstPass),
        input,
      );
      translations[0].reranking = describeReranking(translations[0], first, rank, this.engine.passes);
    }
    return translations;
  }

  private translateOne(source: Source, keep: readonly Range[]): string {
    const input = this.engine.recall.apply(this.reader.read(source, keep), keep);
    return this.writer.write(
      this.engine.search(input, 1, { explained: false }).map(({ best }) => best[0]),
      input,
    ).text;
  }

  private describe(pieces: Hypothesis[], input: Input): Translation {
    return describe(pieces, input, this.writer.write(pieces, input), this.engine.passes);
  }
}
