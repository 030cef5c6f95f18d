import { UserError } from '../base/errors.ts';
import type { Manifest } from '../model/manifest.ts';
import { type Model, orderWeights, partOf, searchModels } from '../model/model.ts';
import { Decoder } from '../search/decoder.ts';
import { createFeatures } from '../search/features/index.ts';
import { TextModel } from '../text/text-model.ts';
import { bestCombinations } from './combine.ts';
import { type Hypothesis, readHypothesis } from './hypothesis.ts';
import { sentenceLattice, splitIntoPieces, TargetIds } from './input.ts';
import { describe, type Translation } from './translation.ts';

export const MOST_ALTERNATIVES = 10_000;

/** Translates text with a model that is in memory. It needs nothing of Node's. */
export class Translator {
  readonly manifest: Manifest;
  private readonly source: TextModel;
  private readonly target: TextModel;
  private readonly decoder: Decoder;

  protected constructor({ manifest, buffers }: Model, [source, target]: TextModel[]) {
    const models = searchModels(buffers);
    const { names } = createFeatures(manifest.recipe.features, models);
    this.manifest = manifest;
    this.source = source;
    this.target = target;
    this.decoder = new Decoder(models, manifest.recipe, orderWeights(manifest.weights, names));
  }

  static async fromModel(model: Model): Promise<Translator> {
    const sides = await Promise.all(
      ['source', 'target'].map((role) => TextModel.load(partOf(model.buffers, role))),
    );
    return new this(model, sides);
  }

  /** The best translation of `text`, line for line. */
  translate(text: string): string {
    return text
      .split(/(\r?\n)/)
      .map((part, at) => (at % 2 === 0 ? this.translateLine(part) : part))
      .join('');
  }

  /** The best translation of one line, with the phrases and scores behind it. */
  explain(line: string): Translation {
    return this.alternatives(line, 1)[0];
  }

  /** Up to `count` different translations of one line, best first. */
  alternatives(line: string, count: number): Translation[] {
    if (!Number.isInteger(count) || count < 1 || count > MOST_ALTERNATIVES) {
      throw new UserError(`the number of alternatives must be a whole number from 1 to ${MOST_ALTERNATIVES}`);
    }
    // Different words can be written alike, so a few spare ones are taken.
    const sought = count === 1 ? 1 : Math.ceil(1.2 * count) + 5;
    const distinct = new Map<string, Translation>();
    for (const pieces of bestCombinations(this.search(line, sought), sought)) {
      const translation = describe(pieces, line, this.target, this.decoder);
      if (!distinct.has(translation.text)) distinct.set(translation.text, translation);
      if (distinct.size === count) break;
    }
    return [...distinct.values()];
  }

  private translateLine(line: string): string {
    return this.target.write(
      this.search(line, 1).flatMap(([best]) => best.words),
      line,
    ).text;
  }

  /** The best hypotheses for each piece of the line. */
  private search(line: string, count: number): Hypothesis[][] {
    const { source, target, decoder } = this;
    return splitIntoPieces(source.read(line)).map((tokens) => {
      const lattice = sentenceLattice(tokens, source.vocabulary, new TargetIds(target.vocabulary));
      return decoder.decode(lattice, count).map((derivation) => readHypothesis(decoder, derivation, tokens));
    });
  }
}
