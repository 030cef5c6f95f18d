import type { Graph } from '../lattice/graph.ts';
import { Lattice, type Offer } from '../lattice/lattice.ts';
import { type Model, partOf, searchModels } from '../model/model.ts';
import { TRIE_ROOT } from '../rules/rule-table.ts';
import { UNKNOWN, type Vocabulary } from '../text/vocabulary.ts';
import { assess } from './candidates/confidence.ts';
import type { SourceToken } from '../memory/glossary.ts';
import type { Input, InputReader } from './input/reader.ts';
import { Corrections } from '../memory/corrections/corrections.ts';
import { Memory } from '../memory/memory.ts';
import type { OutputWriter } from './output/writer.ts';
import { PairAligner } from '../memory/pair-aligner.ts';
import { type Found, Passes } from './candidates/passes.ts';
import type { Clause } from './input/clause.ts';
import { Recall } from './candidates/recall.ts';
import { TargetIds } from '../text/target-ids.ts';
import { Transliterator } from './input/transliteration/transliterator.ts';

const covers = (offers: readonly Offer[], arc: number): boolean =>
  offers.some(({ arcs }) => arcs.length === 1 && arcs[0] === arc);

/** A model with what it has been taught: all that lies between an input and its hypotheses. */
export class Engine {
  readonly memory: Memory | undefined;
  readonly recall: Recall;
  readonly ids: TargetIds;
  passes: Passes;
  private readonly overlay: Corrections;
  private readonly reader: InputReader;
  private readonly targetWords: Vocabulary;
  private readonly transliterator?: Transliterator;
  private readonly createPasses: () => Passes;

  constructor(
    model: Model,
    reader: InputReader,
    { target }: OutputWriter,
    use: { rerank: boolean; memory: boolean },
  ) {
    const { buffers } = model;
    const aligner = new PairAligner(buffers, reader, target);
    this.reader = reader;
    this.targetWords = target.vocabulary;
    if ('transliterator' in buffers)
      this.transliterator = new Transliterator(partOf(buffers, 'transliterator'));
    this.ids = new TargetIds(target.vocabulary);
    this.memory = 'memory' in buffers ? new Memory(partOf(buffers, 'memory')) : undefined;
    this.overlay = new Corrections({
      models: searchModels(buffers),
      source: reader.text,
      target,
      aligner,
      ids: this.ids,
    });
    this.recall = new Recall(
      [this.overlay, ...(use.memory && this.memory ? [this.memory] : [])],
      aligner,
      target,
    );
    this.createPasses = () =>
      new Passes(model, use.rerank, this.overlay.size > 0 ? this.overlay.cache : undefined);
    this.passes = this.createPasses();
  }

  /** A model without corrections has none of their features, and so pays nothing for them. */
  teach(change: (overlay: Corrections) => void): void {
    const wasEmpty = this.overlay.size === 0;
    change(this.overlay);
    if (wasEmpty === (this.overlay.size === 0)) this.passes.decoder.search.options.clear();
    else this.passes = this.createPasses();
  }

  prepare(graph: Graph<SourceToken>, line: string, ids = this.ids.fresh()): Clause {
    const piece = this.reader.clause(graph, line, ids);
    const learnt = this.overlay.size === 0 ? [] : this.overlay.phrases.offers(piece.lattice, piece.tokens);
    const more = [...learnt, ...this.transliterate(piece, learnt)];
    if (more.length === 0) return piece;
    const { demands, offers } = piece.lattice;
    // What a correction says of a word is better than what rules say of a similar one.
    const arcs = piece.lattice.arcs.map((arc, at) =>
      arc.isSimilar && covers(learnt, at) ? { ...arc, word: UNKNOWN, isSimilar: false } : arc,
    );
    return { ...piece, lattice: new Lattice(arcs, demands, [...offers, ...more]) };
  }

  /** Up to `count` hypotheses for each stored sentence and each piece of the others. */
  search({ line, sentences }: Input, count: number, { explained }: { explained: boolean }): Found[] {
    return sentences.flatMap(({ pieces, stored }) => {
      if (stored) return { best: [stored], firstPass: stored, rank: 0 };
      return pieces.map((graph) => {
        const found = this.passes.find(this.prepare(graph, line), count, explained);
        if (explained) assess(this.passes.decoder.search.forest, found.best);
        return found;
      });
    });
  }

  /** Words that neither the rules nor a correction can translate by themselves. */
  private transliterate({ lattice, tokens, ids }: Clause, learnt: readonly Offer[]): Offer[] {
    const { transliterator, targetWords } = this;
    if (!transliterator) return [];
    return lattice.arcs.flatMap(({ word, demand }, arc): Offer[] => {
      const isTranslated =
        this.passes.decoder.tables.some((table) => table.hasRules(table.step(TRIE_ROOT, word))) ||
        covers(learnt, arc);
      if (isTranslated || demand !== undefined) return [];
      const spelt = transliterator.transliterate(
        tokens[arc].text,
        (text) => targetWords.id(text) !== UNKNOWN,
      );
      return spelt ? [{ arcs: [arc], words: [ids.of(spelt)], origin: 'transliteration' }] : [];
    });
  }
}
