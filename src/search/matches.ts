import { FloatList, IntList } from '../base/lists.ts';
import { NONE } from '../forest/forest.ts';
import type { ScoredEdges } from '../lattice/best-paths.ts';
import { Lattice } from '../lattice/lattice.ts';
import { type RuleTable, TRIE_ROOT } from '../rules/rule-table.ts';
import type { Feature } from './features/feature.ts';
import type { Options } from './options.ts';
import type { Tally } from './tally.ts';

/** The matches of each start node by rising end, with the best estimate of each as its score. */
export interface SortedMatches extends ScoredEdges {
  ids: Int32Array;
}

/** Every place in the input where a source side applies. */
export class Matches {
  // By match.
  readonly start = new IntList();
  readonly end = new IntList();
  /** A list of `Options`. */
  readonly list = new IntList();
  /** The weighted score of the arcs. */
  readonly score = new FloatList();
  private readonly path = new IntList();
  // A path is its last piece and the path before that.
  private readonly pathBefore = new IntList();
  private readonly pathPiece = new IntList();
  private readonly arcScores = new FloatList();
  private lattice = new Lattice([]);
  private from = 0;
  private readonly tables: RuleTable[];
  private readonly options: Options;
  private readonly features: Feature[];
  private readonly tally: Tally;

  constructor(tables: RuleTable[], options: Options, features: Feature[], tally: Tally) {
    this.tables = tables;
    this.options = options;
    this.features = features.filter((feature) => feature.scoreArc);
    this.tally = tally;
  }

  find(lattice: Lattice): SortedMatches {
    const { start, end, list, score, path, pathBefore, pathPiece, arcScores } = this;
    for (const column of [start, end, list, score, path, pathBefore, pathPiece, arcScores]) column.length = 0;
    this.lattice = lattice;
    for (let arc = 0; arc < lattice.arcs.length; arc++) {
      this.tallyArc(arc);
      arcScores.push(this.tally.take());
    }
    const starts = new Int32Array(lattice.finalNode + 2);
    for (this.from = 0; this.from <= lattice.finalNode; this.from++) {
      for (let table = 0; table < this.tables.length; table++)
        this.walk(table, TRIE_ROOT, this.from, NONE, 0);
      this.addCopies();
      starts[this.from + 1] = start.length;
    }
    const ids = start.view().map((_, match) => match);
    ids.sort((a, b) => start.items[a] - start.items[b] || end.items[a] - end.items[b] || a - b);
    const scores = new Float64Array(ids.length).map((_, at) => this.estimate(ids[at]));
    return { starts, ids, ends: ids.map((match) => end.items[match]), scores };
  }

  add(start: number, end: number, list: number, path: number, score: number): number {
    this.start.push(start);
    this.end.push(end);
    this.list.push(list);
    this.path.push(path);
    this.score.push(score);
    return this.start.length - 1;
  }

  /** The estimate of the match with its best option. */
  estimate(match: number): number {
    const { estimate, ranked } = this.options;
    return this.score.items[match] + estimate.items[ranked.items[this.list.items[match]]];
  }

  /** The arcs that the match covers, in order. */
  arcs(match: number): number[] {
    const arcs: number[] = [];
    for (let path = this.path.items[match]; path !== NONE; path = this.pathBefore.items[path]) {
      arcs.push(this.pathPiece.items[path]);
    }
    return arcs.reverse();
  }

  tallyMatch(match: number): void {
    if (this.features.length > 0) for (const arc of this.arcs(match)) this.tallyArc(arc);
  }

  private tallyArc(arc: number): void {
    for (const feature of this.features) feature.scoreArc?.(this.lattice, arc, this.tally);
  }

  private extendPath(path: number, piece: number): number {
    this.pathBefore.push(path);
    this.pathPiece.push(piece);
    return this.pathPiece.length - 1;
  }

  /** Follows the trie and the lattice together. */
  private walk(table: number, trieNode: number, node: number, path: number, score: number): void {
    const rules = this.tables[table];
    const { arcs, arcStarts } = this.lattice;
    if (trieNode !== TRIE_ROOT && rules.hasRules(trieNode)) {
      this.add(this.from, node, this.options.forRules(table, trieNode), path, score);
    }
    for (let arc = arcStarts[node]; arc < arcStarts[node + 1]; arc++) {
      const next = rules.step(trieNode, arcs[arc].word);
      if (next >= 0)
        this.walk(table, next, arcs[arc].to, this.extendPath(path, arc), score + this.arcScores.items[arc]);
    }
  }

  /** A word that has no rule of its own passes through, so every input has a translation. */
  private addCopies(): void {
    const { arcs, arcStarts } = this.lattice;
    for (let arc = arcStarts[this.from]; arc < arcStarts[this.from + 1]; arc++) {
      const { word, copy, to } = arcs[arc];
      const hasRule = this.tables.some((rules) => {
        const node = rules.step(TRIE_ROOT, word);
        return node >= 0 && rules.hasRules(node);
      });
      if (!hasRule)
        this.add(
          this.from,
          to,
          this.options.forCopy(copy),
          this.extendPath(NONE, arc),
          this.arcScores.items[arc],
        );
    }
  }
}
