import { FloatList, IntList, withRoom } from '../base/lists.ts';
import { NONE } from '../forest/forest.ts';
import type { ScoredEdges } from '../lattice/best-paths.ts';
import { Lattice, type Offer } from '../lattice/lattice.ts';
import { GAP, type RuleTable, TRIE_ROOT } from '../rules/rule-table.ts';
import type { Feature } from './features/feature.ts';
import { FrameTest, type SourceSymbol } from './frame-test.ts';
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
  // A path is its last symbol, an arc or a gap, with the node where that ends and the path before it.
  private readonly pathBefore = new IntList();
  private readonly pathSymbol = new IntList();
  private readonly pathEnd = new IntList();
  private readonly arcScores = new FloatList();
  /** By arc: 1 once it has a translation by itself. */
  private readonly translated = new IntList();
  private readonly starts = new IntList();
  private readonly places = new IntList();
  private readonly sorted: SortedMatches = {
    starts: new Int32Array(0),
    ids: new Int32Array(0),
    ends: new Int32Array(0),
    scores: new Float64Array(0),
  };
  /** A rule with gaps matches in many places, most of which put it to the same test. */
  private readonly framedLists = new Map<string, number>();
  private lattice = new Lattice([]);
  private from = 0;
  private readonly maxGappedSpan: number;
  private readonly droppers: Feature[];
  private readonly tables: RuleTable[];
  private readonly options: Options;
  private readonly features: Feature[];
  private readonly tally: Tally;

  constructor(
    tables: RuleTable[],
    options: Options,
    features: Feature[],
    tally: Tally,
    maxGappedSpan: number,
  ) {
    this.maxGappedSpan = maxGappedSpan;
    this.droppers = features.filter((feature) => feature.mayDrop);
    this.tables = tables;
    this.options = options;
    this.features = features.filter((feature) => feature.scoreArc);
    this.tally = tally;
  }

  find(lattice: Lattice): SortedMatches {
    const { start, end, list, score, path, pathBefore, pathSymbol, pathEnd, arcScores } = this;
    for (const column of [
      start,
      end,
      list,
      score,
      path,
      pathBefore,
      pathSymbol,
      pathEnd,
      arcScores,
      this.translated,
    ])
      column.length = 0;
    this.lattice = lattice;
    this.framedLists.clear();
    for (let arc = 0; arc < lattice.arcs.length; arc++) {
      this.tallyArc(arc);
      arcScores.push(this.tally.take());
      this.translated.push(0);
    }
    const { starts } = this;
    starts.length = 0;
    starts.push(0);
    const { arcs, offers } = lattice;
    let offer = 0;
    for (this.from = 0; this.from <= lattice.finalNode; this.from++) {
      for (let table = 0; table < this.tables.length; table++)
        this.walk(table, TRIE_ROOT, this.from, NONE, 0, false);
      while (offer < offers.length && arcs[offers[offer].arcs[0]].from === this.from)
        this.addOffer(offers[offer++]);
      this.addSingleWords();
      starts.push(start.length);
    }
    return this.sortByEnd();
  }

  /** Matches are found in the order of their starts, so a counting sort of each start's is enough. */
  private sortByEnd(): SortedMatches {
    const { sorted, starts, places } = this;
    const own = this.end.items;
    sorted.starts = starts.view();
    const ids = (sorted.ids = withRoom(sorted.ids, this.end.length));
    const ends = (sorted.ends = withRoom(sorted.ends, this.end.length));
    const scores = (sorted.scores = withRoom(sorted.scores, this.end.length));
    for (let from = 0; from + 1 < starts.length; from++) {
      const first = starts.items[from];
      const last = starts.items[from + 1];
      places.length = 0;
      for (let match = first; match < last; match++) {
        while (places.length <= own[match] - from + 1) places.push(0);
        places.items[own[match] - from + 1]++;
      }
      for (let span = 1; span < places.length; span++) places.items[span] += places.items[span - 1];
      for (let match = first; match < last; match++) {
        const at = first + places.items[own[match] - from]++;
        ids[at] = match;
        ends[at] = own[match];
        scores[at] = this.estimate(match);
      }
    }
    return sorted;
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
    return this.symbols(match).filter((symbol, at, all) => symbol !== GAP && symbol !== all[at - 1]);
  }

  /** An arc or `GAP` for each symbol of the match's source side. */
  symbols(match: number): number[] {
    const symbols: number[] = [];
    for (let path = this.path.items[match]; path !== NONE; path = this.pathBefore.items[path])
      symbols.push(this.pathSymbol.items[path]);
    return symbols.reverse();
  }

  /** Sets `bounds` to the start and end node of each gap, in order. */
  gaps(match: number, bounds: IntList): void {
    bounds.length = 0;
    this.appendGaps(this.path.items[match], this.start.items[match], bounds);
  }

  tallyMatch(match: number): void {
    if (this.features.length > 0) for (const arc of this.arcs(match)) this.tallyArc(arc);
  }

  private tallyArc(arc: number): void {
    for (const feature of this.features) feature.scoreArc?.(this.lattice, arc, this.tally);
  }

  private appendGaps(path: number, start: number, bounds: IntList): void {
    if (path === NONE) return;
    const before = this.pathBefore.items[path];
    this.appendGaps(before, start, bounds);
    if (this.pathSymbol.items[path] !== GAP) return;
    bounds.push(before === NONE ? start : this.pathEnd.items[before]);
    bounds.push(this.pathEnd.items[path]);
  }

  private extendPath(path: number, symbol: number, end: number): number {
    this.pathBefore.push(path);
    this.pathSymbol.push(symbol);
    this.pathEnd.push(end);
    return this.pathSymbol.length - 1;
  }

  /** Follows the trie and the lattice together. */
  private walk(
    table: number,
    trieNode: number,
    node: number,
    path: number,
    score: number,
    hasGap: boolean,
  ): void {
    const { lattice, from, maxGappedSpan } = this;
    const { arcs, arcStarts } = lattice;
    const rules = this.tables[table];
    if (
      trieNode !== TRIE_ROOT &&
      rules.hasRules(trieNode) &&
      (!hasGap || lattice.distance(from, node) <= maxGappedSpan)
    ) {
      this.addRules(table, trieNode, node, path, score);
    }
    for (let arc = arcStarts[node]; arc < arcStarts[node + 1]; arc++) {
      const { word, phrase, to } = arcs[arc];
      const next = phrase ? rules.follow(trieNode, phrase) : rules.step(trieNode, word);
      if (next < 0) continue;
      // The arc is a symbol for each word of its phrase, as the rule's links count them.
      let longer = this.extendPath(path, arc, to);
      for (let nth = 1; phrase && nth < phrase.length; nth++) longer = this.extendPath(longer, arc, to);
      this.walk(table, next, to, longer, score + this.arcScores.items[arc], hasGap);
    }
    const afterGap = maxGappedSpan > 0 ? rules.step(trieNode, GAP) : NONE;
    if (afterGap < 0) return;
    for (let end = node + 1, horizon = lattice.horizon(from, maxGappedSpan); end <= horizon; end++) {
      if (lattice.distance(node, end) < Infinity)
        this.walk(table, afterGap, end, this.extendPath(path, GAP, end), score, true);
    }
  }

  private addRules(table: number, trieNode: number, end: number, path: number, score: number): void {
    const { lattice, options } = this;
    if (lattice.demands.length + lattice.zones.length + lattice.licensed.length === 0)
      return this.addPath(end, options.forRules(table, trieNode), path, score);
    const test = FrameTest.at(lattice, this.sourceSymbols(path));
    if (!test) return;
    const key = `${table} ${trieNode} ${test.key}`;
    const list = this.framedLists.get(key) ?? options.forRulesThat(table, trieNode, test);
    this.framedLists.set(key, list);
    this.addPath(end, list, path, score);
  }

  private sourceSymbols(path: number): SourceSymbol[] {
    const symbols: SourceSymbol[] = [];
    for (let at = path; at !== NONE; at = this.pathBefore.items[at]) {
      const before = this.pathBefore.items[at];
      const arc = this.pathSymbol.items[at];
      const gapStart = before === NONE ? this.from : this.pathEnd.items[before];
      symbols.push({
        arc,
        from: arc === GAP ? gapStart : this.lattice.arcs[arc].from,
        to: this.pathEnd.items[at],
      });
    }
    return symbols.reverse();
  }

  private addOffer(offer: Offer): void {
    const { lattice } = this;
    const { arcs, words, origin, links } = offer;
    const path = arcs.reduce((before, arc) => this.extendPath(before, arc, lattice.arcs[arc].to), NONE);
    // A term meets its own demand, even if it holds a number that is also kept elsewhere.
    if (origin !== 'glossary') {
      const test = FrameTest.at(lattice, this.sourceSymbols(path));
      if (!test?.passes(words, links) || this.options.bringsIn(words, test)) return;
    }
    const score = arcs.reduce((total, arc) => total + this.arcScores.items[arc], 0);
    this.addPath(this.pathEnd.items[path], this.options.forOffer(offer), path, score);
  }

  private addPath(end: number, list: number, path: number, score: number): void {
    if (this.options.ranked.items[list] === NONE) return;
    this.add(this.from, end, list, path, score);
    if (this.pathBefore.items[path] === NONE) this.translated.items[this.pathSymbol.items[path]] = 1;
  }

  /** A word that has no rule of its own passes through, so every input has a translation. */
  private addSingleWords(): void {
    const { options, from } = this;
    const { arcs, arcStarts } = this.lattice;
    for (let arc = arcStarts[from]; arc < arcStarts[from + 1]; arc++) {
      const { word, copy, to, demand } = arcs[arc];
      const hasRule = this.translated.items[arc] === 1;
      if (hasRule && (demand !== undefined || !this.droppers.some((feature) => feature.mayDrop?.(word))))
        continue;
      const list = hasRule ? options.forDrop(word) : options.forCopy(copy);
      this.add(from, to, list, this.extendPath(NONE, arc, to), this.arcScores.items[arc]);
    }
  }
}
