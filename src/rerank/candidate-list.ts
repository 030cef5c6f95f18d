import { link, linkSource, linkTarget } from '../align/links.ts';
import { FloatList, IntList, withRoom } from '../base/lists.ts';
import { PairIndex } from '../base/pair-index.ts';
import { SequenceIndex } from '../base/sequence-index.ts';
import { SequenceList } from '../base/sequences.ts';
import { NONE } from '../forest/forest.ts';
import type { Lattice } from '../lattice/lattice.ts';
import { FIRST_GAP, GAP } from '../rules/rule-table.ts';
import type { Decoder } from '../search/decoder.ts';
import { COPY } from '../search/options.ts';
import { SENTENCE_END } from '../text/vocabulary.ts';

export const EMPTY_PREFIX = -1;

/** The best translations of one input, as the second pass sees them. */
export class HypothesisList {
  // By hypothesis.
  readonly words = new SequenceList();
  /** From positions in its source to positions in its words, in no order. */
  readonly links = new SequenceList();
  /** Which of `sources` it translates. Text has one; a lattice may have many. */
  readonly source = new IntList();
  readonly firstPassScore = new FloatList();
  readonly ruleCount = new IntList();
  /** Its node in `prefixes`. */
  readonly leaf = new IntList();

  readonly sources = new SequenceIndex();
  /** A trie of the hypotheses, each ended by `SENTENCE_END`. Work done on it is shared by all that begin alike. */
  readonly prefixes = new PairIndex();

  private readonly arcs = new IntList();
  private readonly linkedArcs = new IntList();
  private readonly linkedWords = new IntList();
  /** A stack of the pieces of the matches being read, and of where their target symbols landed. */
  private readonly scratch = new IntList();
  private positions = new Int32Array(0);
  private rules = 0;

  get size(): number {
    return this.words.size;
  }

  fill(decoder: Decoder, lattice: Lattice, derivations: readonly number[]): void {
    const { words, links, sources, prefixes, arcs, linkedArcs, linkedWords } = this;
    for (const collection of [words, links, sources, prefixes]) collection.clear();
    for (const list of [this.source, this.firstPassScore, this.ruleCount, this.leaf]) list.length = 0;
    this.positions = withRoom(this.positions, lattice.arcs.length);
    const { positions } = this;
    for (const derivation of derivations) {
      const firstWord = words.items.length;
      this.rules = arcs.length = linkedArcs.length = linkedWords.length = 0;
      this.visit(decoder, derivation);

      const path = arcs.view().sort();
      for (let at = 0; at < path.length; at++) {
        positions[path[at]] = at;
        path[at] = lattice.arcs[path[at]].word;
      }
      for (let at = 0; at < linkedArcs.length; at++)
        links.items.push(link(positions[linkedArcs.items[at]], linkedWords.items[at] - firstWord));
      let node = EMPTY_PREFIX;
      for (let at = firstWord; at < words.items.length; at++)
        node = prefixes.add(node, words.items.items[at]);
      words.close();
      links.close();
      this.leaf.push(prefixes.add(node, SENTENCE_END));
      this.source.push(sources.add(path, 0, path.length));
      this.firstPassScore.push(decoder.derivations.score.items[derivation]);
      this.ruleCount.push(this.rules);
    }
  }

  length(hypothesis: number): number {
    return this.words.starts.items[hypothesis + 1] - this.words.starts.items[hypothesis];
  }

  sourceLength(hypothesis: number): number {
    const starts = this.sources.sequences.starts.items;
    return starts[this.source.items[hypothesis] + 1] - starts[this.source.items[hypothesis]];
  }

  private visit(decoder: Decoder, part: number): void {
    if (part === NONE) return;
    const { derivations, search, tables } = decoder;
    const { forest, options, matches } = search;
    const { scratch } = this;
    const edge = derivations.edge.items[part];
    const option = forest.label.items[edge];
    const first = derivations.first.items[part];
    if (option === NONE || !options.hasGaps(option)) this.visit(decoder, first);
    if (option === NONE) return;

    const pieces = scratch.length;
    for (const piece of matches.symbols(forest.match.items[edge])) scratch.push(piece);
    const landings = scratch.length;
    for (let at = pieces; at < landings; at++)
      if (scratch.items[at] !== GAP) this.arcs.push(scratch.items[at]);
    for (let at = options.targets.starts.items[option]; at < options.targets.starts.items[option + 1]; at++) {
      const symbol = options.targets.items.items[at];
      scratch.push(this.words.items.length);
      if (symbol >= 0) this.words.items.push(symbol);
      else this.visit(decoder, symbol === FIRST_GAP ? first : derivations.second.items[part]);
    }

    const table = options.table.items[option];
    if (table === COPY) this.addLink(scratch.items[pieces], scratch.items[landings]);
    if (table >= 0) {
      const { links, linkStarts, linkPattern } = tables[table].fields;
      const pattern = linkPattern[options.rule.items[option]];
      for (let at = linkStarts[pattern]; at < linkStarts[pattern + 1]; at++) {
        this.addLink(
          scratch.items[pieces + linkSource(links[at])],
          scratch.items[landings + linkTarget(links[at])],
        );
      }
      this.rules++;
    }
    scratch.length = pieces;
  }

  private addLink(arc: number, word: number): void {
    this.linkedArcs.push(arc);
    this.linkedWords.push(word);
  }
}
