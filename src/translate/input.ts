import {
  bestPath,
  chain,
  type Graph,
  labelsOf,
  normalizeScores,
  prune,
  removeEpsilons,
  replaceArcs,
  splitGraph,
} from '../lattice/graph.ts';
import { Lattice } from '../lattice/lattice.ts';
import { type ModelBuffers, partOf, partsOf } from '../model/model.ts';
import type { Recipe } from '../model/recipe.ts';
import { breakStrength } from '../text/breaks.ts';
import { loadSegmenter, type Segmenter, type SegmenterFields } from '../text/segmenters/index.ts';
import { TextModel } from '../text/text-model.ts';
import type { Token } from '../text/token.ts';
import { Vocabulary } from '../text/vocabulary.ts';
import { JOINS, segmentGraph } from './segmentations.ts';
import type { TargetIds } from './target-ids.ts';

/** The most tokens searched at once. */
export const LONGEST_PIECE = 100;

/** A line of text, or a recogniser's lattice. */
export type Source = string | Graph<string>;

export type InputSettings = Pick<Recipe, 'segmentation' | 'speech'>;

export interface Input {
  /** What the tokens' ranges refer to. For a lattice it holds every arc's word, with line breaks between. */
  line: string;
  /** The line, or the lattice's best path. */
  text: string;
  sentences: { text: string; pieces: Graph<Token>[] }[];
}

/** Cuts a sentence that is too long at the last clause that fits. */
function splitAtClauses(tokens: Token[]): Token[][] {
  const pieces: Token[][] = [];
  let start = 0;
  let clauseEnd = 0;
  for (let end = 1; end < tokens.length; end++) {
    if (breakStrength(tokens, end - 1) > 0) clauseEnd = end;
    if (end - start < LONGEST_PIECE) continue;
    const cut = clauseEnd - start > LONGEST_PIECE / 4 ? clauseEnd : end;
    pieces.push(tokens.slice(start, cut));
    start = cut;
  }
  return [...pieces, tokens.slice(start)];
}

/** Takes text and speech through a model's text steps, to the lattices that the search takes. */
export class InputReader {
  private readonly text: TextModel;
  private readonly vocabulary: Vocabulary;
  private readonly segmenters: Segmenter[] = [];
  private readonly settings: InputSettings;

  private constructor(text: TextModel, buffers: ModelBuffers, settings: InputSettings) {
    this.text = text;
    this.settings = settings;
    this.vocabulary = settings.segmentation ? new Vocabulary(partOf(buffers, 'pieces')) : text.vocabulary;
    if (settings.segmentation)
      this.segmenters = partsOf<SegmenterFields>(buffers, 'segmenter').map(loadSegmenter);
  }

  static async load(buffers: ModelBuffers, settings: InputSettings): Promise<InputReader> {
    return new InputReader(await TextModel.load(partOf(buffers, 'source')), buffers, settings);
  }

  read(source: Source): Input {
    return typeof source === 'string' ? this.readLine(source) : this.readSpeech(source);
  }

  /** The arcs keep their order, so an arc's index also finds its token in the graph. */
  lattice(graph: Graph<Token>, targetIds: TargetIds): Lattice {
    const tokens = labelsOf(graph);
    return new Lattice(
      graph.map(({ from, to, score }, arc) => {
        const { text } = tokens[arc];
        return { from, to, score, word: this.vocabulary.id(text), copy: targetIds.of(text) };
      }),
    );
  }

  private readLine(line: string): Input {
    const sentences = this.text.readSentences(line).map((tokens, at, all) => ({
      text: line.slice(tokens[0].start, all.at(at + 1)?.[0].start),
      pieces: splitAtClauses(tokens).map((piece) => this.segment(chain(piece))),
    }));
    return { line, text: line, sentences };
  }

  private readSpeech(lattice: Graph<string>): Input {
    const { beam, density } = this.settings.speech;
    const path = bestPath(lattice);
    const text = labelsOf(path).join(' ');
    if (path.length === lattice.length) return this.readLine(text);
    let line = '';
    const tokens = replaceArcs(prune(normalizeScores(lattice), beam), (word) => {
      const offset = line.length;
      line += `${word}\n`;
      return chain(
        this.text
          .read(word)
          .map((token) => ({ ...token, start: token.start + offset, end: token.end + offset })),
      );
    });
    const pieces = splitGraph(prune(removeEpsilons(tokens), beam, density), LONGEST_PIECE);
    return { line, text, sentences: [{ text, pieces: pieces.map((piece) => this.segment(piece)) }] };
  }

  private segment(graph: Graph<Token>): Graph<Token> {
    const { segmentation } = this.settings;
    return segmentation ? segmentGraph(graph, this.segmenters, JOINS[segmentation.join]) : graph;
  }
}
