import { sum } from '../../base/lists.ts';
import { PairIndex } from '../../base/pair-index.ts';
import { SequenceIndex } from '../../base/sequence-index.ts';
import { sequenceAt } from '../../base/sequences.ts';
import type { Lattice, Offer } from '../../lattice/lattice.ts';
import { type RuleTable, TRIE_ROOT } from '../../rules/rule-table.ts';
import { caselessOf, type Token } from '../../text/tokens/token.ts';
import { UNKNOWN, Vocabulary } from '../../text/vocabulary.ts';
import { isNew } from '../../text/target-ids.ts';
import { LONGEST_PHRASE, type PhrasePair } from './extract.ts';

/** What a training pair counts for, against a correction. */
const TRAINING_WEIGHT = 0.5;
const OFFERS_PER_PHRASE = 10;

interface PhraseCounts {
  target: number;
  links: number[];
  // Sums over the times that it was seen.
  count: number;
  lexical: number;
  whole: number;
}

/** The phrase pairs of the corrections. They are counts, so a correction can be taken back. */
export class CorrectionPhrases {
  private readonly table: RuleTable;
  private readonly words = new Vocabulary();
  /** A trie of the source sides, in lower case. By node: how often it was seen, with or without a translation, and its pairs. */
  private readonly sources = new PairIndex();
  private readonly sourceCounts: number[] = [];
  private readonly pairsOf: (Map<number, PhraseCounts> | undefined)[] = [];
  private readonly targets = new SequenceIndex();
  private readonly targetCounts: number[] = [];

  /** `table` is the model's own, which says how well it knows a phrase already. */
  constructor(table: RuleTable) {
    this.table = table;
  }

  count(source: readonly Token[], target: Int32Array, pairs: readonly PhrasePair[], change: number): void {
    const words = source.map((token) => this.words.add(caselessOf(token)));
    const nodes = words.map((_, start) => {
      let node = TRIE_ROOT;
      return words.slice(start, start + LONGEST_PHRASE).map((word) => {
        node = this.sources.add(node, word);
        this.sourceCounts[node] = (this.sourceCounts[node] ?? 0) + change;
        this.pairsOf[node] ??= undefined;
        return node;
      });
    });
    for (const {
      source: [start, end],
      target: range,
      links,
      lexical,
      isWhole,
    } of pairs) {
      const id = this.targets.add(target, ...range);
      this.targetCounts[id] = (this.targetCounts[id] ?? 0) + change;
      const known = (this.pairsOf[nodes[start][end - start - 1]] ??= new Map<number, PhraseCounts>());
      const pair = known.get(id) ?? { target: id, links, count: 0, lexical: 0, whole: 0 };
      pair.count += change;
      pair.lexical += change * lexical;
      pair.whole += change * Number(isWhole);
      if (pair.count > 0) known.set(id, pair);
      else known.delete(id);
    }
  }

  /** `tokens` has the token of each arc. */
  offers({ arcs, arcStarts }: Lattice, tokens: readonly Token[]): Offer[] {
    const offers: Offer[] = [];
    const walk = (before: number[], arc: number, from: number, trainedFrom: number | undefined): void => {
      const node = this.sources.find(from, this.words.id(caselessOf(tokens[arc])));
      if (node < 0) return;
      const step = trainedFrom === undefined ? -1 : this.table.step(trainedFrom, arcs[arc].word);
      const trained = step < 0 ? undefined : step;
      const path = [...before, arc];
      const unknown = path.filter((one) => arcs[one].word === UNKNOWN).length;
      offers.push(...this.offersAt(path, node, trained, unknown));
      const { to } = arcs[arc];
      for (let next = arcStarts[to]; next < arcStarts[to + 1]; next++) walk(path, next, node, trained);
    };
    arcs.forEach((_, arc) => walk([], arc, TRIE_ROOT, TRIE_ROOT));
    return offers;
  }

  private offersAt(arcs: number[], node: number, trained: number | undefined, unknown: number): Offer[] {
    const { trie, occurrences } = this.table;
    const known =
      trained === undefined ? [] : occurrences.slice(trie.firstRule(trained), trie.endRule(trained));
    const chances = this.sourceCounts[node] + TRAINING_WEIGHT * sum(known);
    return [...(this.pairsOf[node]?.values() ?? [])]
      .sort((a, b) => b.whole - a.whole || b.count - a.count || b.lexical - a.lexical)
      .slice(0, OFFERS_PER_PHRASE)
      .map(({ target, links, count, lexical, whole }) => {
        // The user gave this very phrase, so neither the training data nor the lexicon has a say.
        const doubts = [
          Math.log(count / chances),
          Math.log(count / this.targetCounts[target]),
          lexical / count,
        ];
        const words = Array.from(sequenceAt(this.targets.sequences.view(), target));
        return {
          arcs,
          words,
          origin: 'correction',
          occurrences: count,
          links,
          values: [
            1,
            ...doubts.map((value) => (whole > 0 ? 0 : value)),
            unknown,
            words.filter(isNew).length,
            Number(whole > 0),
          ],
        };
      });
  }
}
