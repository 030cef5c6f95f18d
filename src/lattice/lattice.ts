import type { Origin } from '../text/origins.ts';
import { BestPaths } from './best-paths.ts';

import type { Precedent } from './precedent.ts';

export interface Arc {
  from: number;
  to: number;
  /** The word's id in the source vocabulary. */
  word: number;
  /** For a term of several words: their ids, which rules match in place of `word`. */
  phrase?: number[];
  /** The word is unknown, and `word` is the id of a similar one, or of a piece of it. */
  isSimilar?: boolean;
  /** Its id if it is copied to the output; a word that the target side lacks has an id past the vocabulary. */
  copy: number;
  /** A log probability. */
  score: number;
  /** Which of the lattice's demands its translation must meet. */
  demand?: number;
}

/** Words that the output must hold, once for each arc on its path that demands them. */
export interface Demand {
  /** Any of these sequences of target ids will do. */
  forms: number[][];
  /** Nothing else may give them. */
  exact: boolean;
}

/** A translation of a path that comes with the input, and from no rule table. */
export interface Offer {
  arcs: number[];
  words: number[];
  origin: Origin;
  /** A term is scored as a rule with this as each of its probabilities. */
  logProbability?: number;
  /** A correction or a near match gives these: how often it was seen, its word links and its feature values. */
  occurrences?: number;
  links?: number[];
  values?: number[];
}

/** A stretch whose translation stays in one piece. Every path passes both its nodes. */
export interface Zone {
  start: number;
  end: number;
  /** The translation of its first arc comes first, as an opening bracket must; and that of its last arc last. */
  leads: boolean;
  trails: boolean;
  /** It starts at the first node, and is translated before all else. */
  isFirst?: boolean;
  /** No rule may put a word of its own inside it. */
  isTight?: boolean;
}

/** What no translation of a lattice may break, and what comes with it. */
export interface Frame {
  demands: readonly Demand[];
  /** They nest, and come outermost first. */
  zones: readonly Zone[];
  /** The reserved words that may come out though no arc demands them: numbers that the source spells out. */
  licensed: readonly number[];
  offers: readonly Offer[];
  /** The likest first. */
  precedents: readonly Precedent[];
  /** Its paths are different utterances, and not ways to cut one text. */
  isSpeech: boolean;
}

export type LatticeFields = Frame & Pick<Lattice, 'arcs'>;

/**
 * The input of every search: a word graph from node 0 to `finalNode`. Arcs lead to later nodes and
 * are sorted by the node that they leave. Every node lies on a whole path.
 */
export class Lattice implements Frame {
  readonly arcs: readonly Arc[];
  readonly demands: readonly Demand[];
  readonly zones: readonly Zone[];
  readonly licensed: readonly number[];
  /** Sorted by their first arcs. */
  readonly offers: readonly Offer[];
  readonly precedents: readonly Precedent[];
  readonly isSpeech: boolean;
  readonly finalNode: number;
  /** The arcs that leave node n are `arcStarts[n]` up to `arcStarts[n + 1]`. */
  readonly arcStarts: Int32Array;
  /** For each node, the furthest node that one arc reaches from it or from before it. */
  private readonly reach: Int32Array;
  /** Absent where every arc leads to the next node, as in text. */
  private readonly paths?: BestPaths;

  constructor(
    arcs: readonly Arc[],
    {
      demands = [],
      zones = [],
      licensed = [],
      offers = [],
      precedents = [],
      isSpeech = false,
    }: Partial<Frame> = {},
  ) {
    this.arcs = arcs;
    this.demands = demands;
    this.zones = zones;
    this.licensed = licensed;
    this.offers = offers.toSorted((a, b) => a.arcs[0] - b.arcs[0]);
    this.precedents = precedents;
    this.isSpeech = isSpeech;
    this.finalNode = arcs.reduce((last, { to }) => Math.max(last, to), 0);
    this.arcStarts = new Int32Array(this.finalNode + 2);
    this.reach = new Int32Array(this.finalNode + 1);
    for (let node = 0, arc = 0, reach = 0; node <= this.finalNode; node++) {
      for (; arc < arcs.length && arcs[arc].from === node; arc++) reach = Math.max(reach, arcs[arc].to);
      this.arcStarts[node + 1] = arc;
      this.reach[node] = reach;
    }
    if (arcs.some(({ from, to }) => to !== from + 1)) {
      const ends = Int32Array.from(arcs, ({ to }) => to);
      this.paths = new BestPaths().reset({
        starts: this.arcStarts,
        ends,
        scores: new Float64Array(arcs.length).fill(-1),
      });
    }
  }

  static from(fields: LatticeFields): Lattice {
    return new Lattice(fields.arcs, fields);
  }

  toJSON(): LatticeFields {
    const { arcs, demands, zones, licensed, offers, precedents, isSpeech } = this;
    return { arcs, demands, zones, licensed, offers, precedents, isSpeech };
  }

  /** The one-path lattice of a sentence. */
  static chain(words: readonly Pick<Arc, 'word' | 'copy'>[]): Lattice {
    return new Lattice(words.map(({ word, copy }, from) => ({ from, to: from + 1, word, copy, score: 0 })));
  }

  /** Arcs on the shortest path, negative if `to` is the earlier node, infinite if no path joins them. */
  distance(from: number, to: number): number {
    if (!this.paths) return to - from;
    return from < to ? -this.paths.score(from, to) : this.paths.score(to, from);
  }

  /** No node after the one returned is within `steps` arcs of `node`. */
  horizon(node: number, steps: number): number {
    if (!this.paths) return Math.min(this.finalNode, node + steps);
    let furthest = node;
    for (let step = 0; step < steps && furthest < this.finalNode; step++) furthest = this.reach[furthest];
    return furthest;
  }
}
