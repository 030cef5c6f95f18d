import { Lexicon } from '../../align/lexicon.ts';
import { UserError } from '../../base/errors.ts';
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
} from '../../lattice/graph.ts';
import { Lattice } from '../../lattice/lattice.ts';
import { type Glossary, IS_UNSPACED, type SourceToken } from '../../memory/glossary.ts';
import { Kinship } from '../../memory/terms/kinship.ts';
import { hasPart, type ModelBuffers, partOf, partsOf } from '../../model/parts.ts';
import type { Recipe } from '../../model/recipe.ts';
import { Inflection } from '../../text/inflection/inflection.ts';
import { loadSegmenter, type Segmenter } from '../../text/segmenters/index.ts';
import { SimilarWords } from '../../text/segmenters/similar-words.ts';
import { isNew, type TargetIds } from '../../text/target-ids.ts';
import { TextModel } from '../../text/text-model.ts';
import { breakStrength } from '../../text/tokens/breaks.ts';
import type { Range, Token } from '../../text/tokens/token.ts';
import { UNKNOWN, Vocabulary } from '../../text/vocabulary.ts';
import { Compounds } from '../../text/word-parts/compounds.ts';
import type { Habits } from '../../text/writing/habits.ts';
import type { Draft } from '../candidates/draft.ts';
import type { Clause } from './clause.ts';
import { Framer } from './frame/framer.ts';
import { type LineZone, placeZones, shareZones } from './frame/zones.ts';
import { Guesser } from './guesser.ts';
import { termBars, termOffers } from './terms.ts';
import { JOINS, segmentGraph, tokenOf } from './segmentations.ts';

/** The most tokens searched at once. */
export const LONGEST_CLAUSE = 100;

/** A line of text, or a recogniser's lattice. */
export type Source = string | Graph<string>;

export type InputSettings = Pick<Recipe, 'segmentation' | 'speech'>;

export interface Sentence {
  text: string;
  /** Its share of the line. */
  range: Range;
  /** Its words, before terms are found and words are segmented. A lattice has none. */
  tokens: Token[];
  /** One for each clause. */
  graphs: Graph<SourceToken>[];
  zones?: LineZone[][];
  stored?: Draft;
}

export interface Input {
  /** What the tokens' ranges refer to. For a lattice it holds every arc's word, with line breaks between. */
  line: string;
  /** The line, or the lattice's best path. */
  text: string;
  isLattice: boolean;
  sentences: Sentence[];
  /** Whether a stored translation has a sentence's terms, and none that is forbidden. */
  keepsTerms?: (sentence: Sentence, translation: string) => boolean;
}

/** Cuts a sentence that is too long at the last clause that fits. */
function splitAtClauses(tokens: Token[]): Token[][] {
  const clauses: Token[][] = [];
  let start = 0;
  let clauseEnd = 0;
  for (let end = 1; end < tokens.length; end++) {
    if (breakStrength(tokens, end - 1) > 0) clauseEnd = end;
    if (end - start < LONGEST_CLAUSE) continue;
    const cut = clauseEnd - start > LONGEST_CLAUSE / 4 ? clauseEnd : end;
    clauses.push(tokens.slice(start, cut));
    start = cut;
  }
  return [...clauses, tokens.slice(start)];
}

export function checkRanges(ranges: readonly Range[], source: Source): void {
  for (const [start, end] of ranges) {
    if (typeof source !== 'string') throw new UserError('only text has ranges to keep, not a lattice');
    if (!Number.isInteger(start) || !Number.isInteger(end) || start < 0 || start > end || end > source.length)
      throw new UserError(`the range ${start} to ${end} does not lie in a text of length ${source.length}`);
  }
}

/** Takes text and speech through a model's text steps, to the lattices that the search takes. */
export class InputReader {
  readonly text: TextModel;
  /** Of the words that the rules have. */
  readonly vocabulary: Vocabulary;
  readonly habits: Habits;
  readonly guesser: Guesser;
  readonly kinship: Kinship;
  glossary?: Glossary;
  private readonly segmenters: Segmenter[] = [];
  private readonly settings: InputSettings;
  private readonly framer: Framer;
  private readonly target: Pick<Clause, 'language' | 'hasWordParts' | 'compounds'>;

  private constructor(
    {
      text,
      vocabulary,
      habits,
      framer,
    }: Pick<InputReader, 'text' | 'vocabulary' | 'habits'> & { framer: Framer },
    buffers: ModelBuffers,
    settings: InputSettings,
  ) {
    this.text = text;
    this.vocabulary = vocabulary;
    this.habits = habits;
    this.framer = framer;
    this.settings = settings;
    const target = partOf(buffers, 'target');
    const { language, pretokenized } = target.settings;
    const hasCompounds = !pretokenized && Inflection.of(language)?.grammar.capitalizesNouns;
    const compounds = hasCompounds ? new Compounds(new Vocabulary(target)) : undefined;
    this.target = { language, hasWordParts: !!target.firstPart, compounds };
    this.kinship = new Kinship(new Lexicon(partOf(buffers, 'aligner')), vocabulary, new Vocabulary(target));
    const similar = hasPart(buffers, 'stems') ? new SimilarWords(partOf(buffers, 'stems')) : undefined;
    this.guesser = new Guesser(text.vocabulary, this.vocabulary, similar);
    if (settings.segmentation)
      this.segmenters = partsOf(buffers, 'segmenter').map((one) => this.guesser.restrain(loadSegmenter(one)));
  }

  static async load(buffers: ModelBuffers, settings: InputSettings, habits: Habits): Promise<InputReader> {
    const text = await TextModel.load(partOf(buffers, 'source'));
    const vocabulary = settings.segmentation ? new Vocabulary(partOf(buffers, 'pieces')) : text.vocabulary;
    const framer = await Framer.load(buffers, text, vocabulary, habits);
    return new InputReader({ text, vocabulary, habits, framer }, buffers, settings);
  }

  /** Its first segmenter cuts by the look of a word. */
  get cutsBlindly(): boolean {
    return !!this.segmenters.at(0)?.isBlind;
  }

  read(source: Source, { keep, zones }: { keep?: readonly Range[]; zones?: readonly Range[] } = {}): Input {
    return typeof source === 'string' ? this.readLine(source, keep, zones) : this.readSpeech(source);
  }

  clause(
    graph: Graph<SourceToken>,
    { line, isLattice }: Input,
    ids: TargetIds,
    zones: readonly LineZone[] = [],
  ): Clause {
    const tokens = labelsOf(graph);
    const { demands, atoms, licensed } = this.framer.frameClause(tokens, line, ids);
    const arcs = graph.map(({ from, to, score }, arc) => {
      const { text, guessedWord, term } = tokens[arc];
      const { word: searched = text, copy = ids.of(text), demand } = atoms[arc] ?? {};
      const known = this.vocabulary.id(searched);
      // A word that the target side has is more likely a loan, and best copied.
      const word =
        known === UNKNOWN && demand === undefined && isNew(copy) ? this.guesser.similarTo(text) : known;
      const phrase = term &&
        term.searched.length > 1 && { phrase: term.searched.map((one) => this.vocabulary.id(one)) };
      return { from, to, score, word, isSimilar: word !== known || !!guessedWord, copy, demand, ...phrase };
    });
    const offers = termOffers(tokens, ids);
    const { demands: bars, forbids } = termBars(this.glossary, tokens, line, ids);
    const lattice = new Lattice(arcs, {
      demands: [...demands, ...bars],
      zones: placeZones(zones, graph),
      licensed,
      offers,
      isSpeech: isLattice,
    });
    return {
      lattice,
      tokens,
      written: atoms.map((atom) => atom?.written),
      ids,
      ...this.target,
      forbids,
    };
  }

  /** Words as the first segmenter cuts them. */
  split(words: readonly Token[]): Token[] {
    return words.flatMap((word) =>
      (word.verbatim ?? word.value) ? word : (this.splitsOf(word).at(0) ?? word),
    );
  }

  private readLine(line: string, keep?: readonly Range[], given?: readonly Range[]): Input {
    const edges = (given ?? []).flat().map((at): Range => [at, at]);
    const read = this.text.readSentences(line, [...(keep ?? []), ...edges]);
    const framed = this.framer.frameLine(read, line, given);
    const clauses = framed.sentences.map(splitAtClauses);
    const ranges = clauses.flat().map((clause): Range => [clause[0].start, clause[clause.length - 1].end]);
    const zones = shareZones(framed.zones, ranges);
    let before = 0;
    const sentences = read.map((tokens, at, all): Sentence => {
      const end = all.at(at + 1)?.[0].start ?? line.length;
      return {
        text: line.slice(tokens[0].start, end),
        range: [at === 0 ? 0 : tokens[0].start, end],
        tokens,
        zones: zones.slice(before, (before += clauses[at].length)),
        graphs: clauses[at].map((clause) => this.finish(chain(clause), line, keep)),
      };
    });
    const { glossary } = this;
    const keepsTerms = ({ graphs, range }: Sentence, translation: string): boolean =>
      glossary?.allows(graphs.flatMap(labelsOf), line.slice(...range), translation) ?? true;
    return { line, text: line, isLattice: false, sentences, keepsTerms };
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
    const clauses = splitGraph(prune(removeEpsilons(tokens), beam, density), LONGEST_CLAUSE);
    const graphs = clauses.map((clause) => this.finish(clause, line));
    return {
      line,
      text,
      isLattice: true,
      sentences: [{ text, range: [0, line.length], tokens: [], graphs }],
    };
  }

  /** Finds the terms and names, and segments the rest. */
  private finish(words: Graph<Token>, line: string, keep?: readonly Range[]): Graph<SourceToken> {
    const { segmentation } = this.settings;
    const graph = this.framer.joinNames(this.glossary?.apply(words, line, keep) ?? words, line);
    if (!segmentation) return graph;
    return segmentGraph(graph, this.segmenters, JOINS[segmentation.join], (word) =>
      this.fixedGraph(word, line),
    );
  }

  /** Terms and kept spans are not cut. A word that is a term with clitics is cut only so. */
  private fixedGraph(word: SourceToken, line: string): Graph<SourceToken> | undefined {
    if (word.term ?? word.verbatim ?? word.value ?? word.mark ?? word.isUnit ?? /^\p{Nd}/u.test(word.text))
      return chain([word]);
    const { glossary } = this;
    if (!glossary || IS_UNSPACED.test(word.text)) return undefined;
    return this.splitsOf(word)
      .map((pieces) => glossary.apply(chain(pieces), line))
      .find((graph) => graph.some(({ label }) => label?.term));
  }

  private splitsOf(word: Token): Token[][] {
    return this.segmenters.map((segmenter) =>
      segmenter.split(word.text).map((piece) => tokenOf(piece, word)),
    );
  }
}
