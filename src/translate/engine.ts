import type { CheckContext } from '../check/check.ts';
import { Lattice, type Offer } from '../lattice/lattice.ts';
import type { AttachedMemory } from '../memory/attached.ts';
import { Corrections } from '../memory/corrections/corrections.ts';
import { Memories } from '../memory/memories.ts';
import type { Memory } from '../memory/memory.ts';
import type { Match, Matches } from '../memory/near/matches.ts';
import { PairAligner } from '../memory/pair-aligner.ts';
import { habitsOf, memoryOf, searchModels } from '../model/model.ts';
import { hasPart, type ModelBuffers, partOf } from '../model/parts.ts';
import type { Scored } from '../rerank/reranker.ts';
import { TRIE_ROOT } from '../rules/rule-table.ts';
import { Transliterator } from '../rules/transliteration/transliterator.ts';
import type { SearchModels } from '../search/features/feature.ts';
import { TargetIds } from '../text/target-ids.ts';
import { UNKNOWN } from '../text/vocabulary.ts';
import { type Draft, readDraft } from './candidates/draft.ts';
import { rankAllowed } from './candidates/forbidden.ts';
import { Passes, type Ranking, type Weighting } from './candidates/passes.ts';
import { Recall, targetWaysOf } from './candidates/recall.ts';
import { checkContextOf } from './check-context.ts';
import { confidenceOf, type ConfidenceWeights, STANDARD_CONFIDENCE } from './confidence/confidence.ts';
import { evidenceReader } from './confidence/evidence.ts';
import { type Clause, offersNewNumber } from './input/clause.ts';
import { type Input, InputReader } from './input/reader.ts';
import { meaningOf, meaningPartOf } from './meaning/model-meaning.ts';
import { PairReader } from './meaning/pair-reader.ts';
import { OutputWriter } from './output/writer.ts';
import { type PrecedentContext, withPrecedents } from './precedents/precedents.ts';

export interface EngineOptions {
  /** False stops after the first pass. */
  rerank?: boolean;
  /** False leaves out the case and punctuation that the model would restore, and so does without the memory. */
  restore?: boolean;
  /** False uses no pair of a memory that has the same source. Near matches and corrections are still used. */
  memory?: boolean;
  /** A further memory, ahead of the model's own. */
  attached?: AttachedMemory;
  /** Leaves the rules, language models and networks alone, and so unchecked, until a sentence is searched. */
  lazy?: boolean;
}

const covers = (offers: readonly Offer[], arc: number): boolean =>
  offers.some(({ arcs }) => arcs.length === 1 && arcs[0] === arc);

/** A model with its corrections: the one way from an input to its drafts, for translating and for tuning. */
export class Engine {
  readonly reader: InputReader;
  readonly writer: OutputWriter;
  readonly memory: Memory | undefined;
  readonly recall: Recall;
  readonly memories: Memories;
  readonly matches: Matches;
  readonly aligner: PairAligner;
  readonly skipSame: boolean;
  readonly ids: TargetIds;
  /** What this model knows that helps to check a translation, its own or anyone's. */
  readonly checkContext: CheckContext;
  private currentPasses?: Passes;
  private readonly confidenceWeights: ConfidenceWeights;
  private readonly corrections: Corrections;
  private readonly precedents?: PrecedentContext;
  private readonly transliterator?: Transliterator;
  /** The line that was last searched whole. Its translation is usually checked next, which needs these again. */
  private recent?: { line: string; glossary: unknown; clauses: Clause[] };
  /** Near matches, for as long as one input is searched. */
  private readonly lookedUp = new Map<string, Match[]>();
  private readonly createPasses: () => Passes;

  private constructor(
    weighting: Weighting,
    buffers: ModelBuffers,
    { rerank = true, restore = true, memory = true, attached, lazy }: EngineOptions,
    [reader, writer]: [InputReader, OutputWriter],
  ) {
    const { target } = writer;
    const aligner = new PairAligner(() => partOf(buffers, 'aligner'), reader, target.vocabulary);
    // They were fitted to the last pass.
    const fitted = rerank || !weighting.recipe.rerank ? weighting.confidenceWeights : undefined;
    this.confidenceWeights = fitted ?? STANDARD_CONFIDENCE;
    this.aligner = aligner;
    this.reader = reader;
    this.writer = writer;
    const learnt = meaningPartOf(buffers, reader, target);
    if (learnt) reader.guesser.record = learnt.guesses;
    const meaning = learnt && meaningOf(learnt, buffers);
    this.checkContext = checkContextOf(reader, target);
    if (hasPart(buffers, 'transliterator'))
      this.transliterator = new Transliterator(partOf(buffers, 'transliterator'));
    this.ids = new TargetIds(target.vocabulary);
    this.memory = memoryOf(buffers);
    const models = (): SearchModels => searchModels(buffers);
    const corrections = new Corrections({ models, source: reader.text, target, aligner, ids: this.ids });
    this.corrections = corrections;
    const ways = targetWaysOf(target, reader.habits);
    const recalls = memory && restore;
    this.memories = new Memories({
      own: this.memory,
      corrections: corrections.pairs,
      attached,
      ways,
      recalls,
    });
    const { exact } = this.memories;
    this.recall = new Recall(exact, aligner, target);
    this.matches = this.memories.near;
    this.skipSame = !memory;
    const near = weighting.recipe.matches;
    if (near) {
      const options = { limit: near.count, least: near.least, skipSame: this.skipSame, plain: true };
      this.precedents = {
        find: (text) => {
          // Each clause of a line asks for its own matches, and then for the line's.
          const found = this.lookedUp.get(text) ?? this.matches.find(text, options);
          this.lookedUp.set(text, found);
          return found;
        },
        source: reader.text,
        target,
        aligner,
        meaning,
      };
    }
    const clausesOf = (line: string): Clause[] =>
      this.recent?.line === line && this.recent.glossary === reader.glossary
        ? this.recent.clauses
        : this.readClauses(reader.read(line));
    this.checkContext.reader = meaning && new PairReader({ meaning, clausesOf, target, exact });
    this.createPasses = () =>
      new Passes(weighting, buffers, {
        rerank,
        meaning,
        cache: corrections.size > 0 ? corrections.cache : undefined,
      });
    if (!lazy) this.currentPasses = this.createPasses();
  }

  get passes(): Passes {
    return (this.currentPasses ??= this.createPasses());
  }

  static async load(weighting: Weighting, buffers: ModelBuffers, options: EngineOptions): Promise<Engine> {
    const habits = habitsOf(buffers);
    const reader = await InputReader.load(buffers, weighting.recipe, habits);
    const writer = await OutputWriter.load(buffers, options.restore ?? true, habits.typography);
    return new Engine(weighting, buffers, options, [reader, writer]);
  }

  /** A model without corrections has none of their features, and so pays nothing for them. */
  changeCorrections(change: (corrections: Corrections) => void): void {
    const wasEmpty = this.corrections.size === 0;
    this.recent = undefined;
    change(this.corrections);
    if (wasEmpty === (this.corrections.size === 0)) this.currentPasses?.forgetScores();
    else this.currentPasses = undefined;
  }

  /** What is left to search of an input, in order, with its near matches. The clauses share `ids`. */
  clausesOf(input: Input, ids = this.ids.fresh()): Clause[] {
    this.lookedUp.clear();
    return this.readClauses(input, ids).map((clause) => this.withMatches(clause, input));
  }

  /** Up to `count` drafts for each stored sentence, and for each clause of the others. */
  draft(input: Input, count: number, { explained }: { explained: boolean }): Ranking<Draft>[] {
    const clauses: Clause[] = [];
    this.lookedUp.clear();
    const isPlain =
      !input.isLattice &&
      input.sentences.every(({ stored, tokens }) => !stored && !tokens.some(({ verbatim }) => verbatim));
    this.recent = isPlain ? { line: input.line, glossary: this.reader.glossary, clauses } : undefined;
    return input.sentences.flatMap((sentence) => {
      const { stored } = sentence;
      if (stored) return { best: [stored], firstPass: stored, rank: 0 };
      return this.readClauses({ ...input, sentences: [sentence] }).map((clause) => {
        clauses.push(clause);
        return this.rank(this.withMatches(clause, input), input.line, count, explained);
      });
    });
  }

  private rank(clause: Clause, line: string, count: number, explained: boolean): Ranking<Draft> {
    const { passes, writer, confidenceWeights } = this;
    const { best, firstPass, rank } = rankAllowed(clause, count, [writer.target, line], (size) =>
      passes.rankMany(clause.lattice, size),
    );
    const evidenceFor = explained ? evidenceReader(passes, clause.lattice) : undefined;
    const read = (scored: Scored): Draft =>
      readDraft(
        scored,
        clause,
        evidenceFor?.(scored).map((one) => confidenceOf(one, confidenceWeights)),
      );
    const drafts = best.map(read);
    return { best: drafts, firstPass: rank === 0 ? drafts[0] : read(firstPass), rank };
  }

  private readClauses(input: Input, ids = this.ids.fresh()): Clause[] {
    return input.sentences.flatMap(({ graphs, zones }) =>
      graphs.map((graph, at) => this.withOffers(this.reader.clause(graph, input, ids, zones?.[at]))),
    );
  }

  private withMatches(clause: Clause, input: Input): Clause {
    return this.precedents ? withPrecedents(clause, input, this.precedents) : clause;
  }

  /** Adds what corrections and transliteration offer. */
  private withOffers(clause: Clause): Clause {
    const { lattice, tokens } = clause;
    const taught = this.corrections.size === 0 ? [] : this.corrections.phrases.offers(lattice, tokens);
    const corrected = taught.filter((offer) => !offersNewNumber(clause, offer));
    const more = [...corrected, ...this.transliterate(clause, corrected)];
    if (more.length === 0) return clause;
    // What a correction says of a word is better than what rules say of a similar one.
    const arcs = lattice.arcs.map((arc, at) =>
      arc.isSimilar && covers(corrected, at) ? { ...arc, word: UNKNOWN, isSimilar: false } : arc,
    );
    return {
      ...clause,
      lattice: new Lattice(arcs, { ...lattice.toJSON(), offers: [...lattice.offers, ...more] }),
    };
  }

  /** Words that neither the rules nor a correction can translate by themselves. */
  private transliterate({ lattice, tokens, ids }: Clause, corrected: readonly Offer[]): Offer[] {
    const { transliterator } = this;
    if (!transliterator) return [];
    const isKnown = (text: string): boolean => this.writer.target.vocabulary.id(text) !== UNKNOWN;
    return lattice.arcs.flatMap(({ word, demand }, arc): Offer[] => {
      const isTranslated =
        this.passes.decoder.tables.some((table) => table.hasRules(table.step(TRIE_ROOT, word))) ||
        covers(corrected, arc);
      if (isTranslated || demand !== undefined) return [];
      const spelt = transliterator.transliterate(tokens[arc].text, isKnown);
      return spelt ? [{ arcs: [arc], words: [ids.of(spelt)], origin: 'transliteration' }] : [];
    });
  }
}
