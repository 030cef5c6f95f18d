import { UserError } from '../base/errors.ts';
import { labelsOf } from '../lattice/graph.ts';
import type { Manifest } from '../model/manifest.ts';
import { type Model, nameValues } from '../model/model.ts';
import { bestCombinations } from './combine.ts';
import type { Hypothesis } from './hypothesis.ts';
import { type Input, InputReader, type Source } from './input.ts';
import { OutputWriter } from './output.ts';
import { type Found, Passes } from './passes.ts';
import { describe, describeReranking, type Translation } from './translation.ts';

export const MOST_ALTERNATIVES = 10_000;

export interface TranslatorOptions {
  /** False stops after the first pass. */
  rerank?: boolean;
  /** False leaves out the case and punctuation that the model would restore. */
  restore?: boolean;
}

/** Translates text and lattices with a model that is in memory. It needs nothing of Node's. */
export class Translator {
  readonly manifest: Manifest;
  /** The weights of a translation's `features`. */
  readonly weights: Record<string, number>;
  private readonly reader: InputReader;
  private readonly passes: Passes;
  private readonly writer: OutputWriter;

  protected constructor(manifest: Manifest, reader: InputReader, passes: Passes, writer: OutputWriter) {
    this.manifest = manifest;
    this.weights = nameValues(passes.weights, passes.featureNames);
    this.reader = reader;
    this.passes = passes;
    this.writer = writer;
  }

  static async fromModel(
    model: Model,
    { rerank = true, restore = true }: TranslatorOptions = {},
  ): Promise<Translator> {
    const { manifest, buffers } = model;
    const reader = await InputReader.load(buffers, manifest.recipe);
    return new this(manifest, reader, new Passes(model, rerank), await OutputWriter.load(buffers, restore));
  }

  /** The best translation of a lattice, or of text line for line. */
  translate(source: Source): string {
    if (typeof source !== 'string') return this.translateOne(source);
    return source
      .split(/(\r?\n)/)
      .map((part, at) => (at % 2 === 0 ? this.translateOne(part) : part))
      .join('');
  }

  /** The best translation of one line or lattice, with the phrases and scores behind it. */
  explain(source: Source): Translation {
    return this.alternatives(source, 1)[0];
  }

  /** Up to `count` different translations of one line or lattice, best first. */
  alternatives(source: Source, count: number): Translation[] {
    if (!Number.isInteger(count) || count < 1 || count > MOST_ALTERNATIVES) {
      throw new UserError(`the number of alternatives must be a whole number from 1 to ${MOST_ALTERNATIVES}`);
    }
    const input = this.reader.read(source);
    // Different words can be written alike, so a few spare ones are taken.
    const sought = count === 1 ? 1 : Math.ceil(1.2 * count) + 5;
    const found = this.search(input, sought);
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
      translations[0].reranking = describeReranking(translations[0], first, rank, this.passes);
    }
    return translations;
  }

  private translateOne(source: Source): string {
    const input = this.reader.read(source);
    return this.writer.write(
      this.search(input, 1).map(({ best }) => best[0]),
      input,
    ).text;
  }

  private describe(pieces: Hypothesis[], input: Input): Translation {
    return describe(pieces, input, this.writer.write(pieces, input), this.passes);
  }

  private search({ sentences }: Input, count: number): Found[] {
    const { reader, passes, writer } = this;
    return sentences
      .flatMap(({ pieces }) => pieces)
      .map((graph) => passes.find(reader.lattice(graph, writer.targetIds()), labelsOf(graph), count));
  }
}
