import { Heap } from '../base/heap.ts';
import { FloatList, IntList, withRoom } from '../base/lists.ts';
import { Forest, NONE } from '../forest/forest.ts';
import { Lattice } from '../lattice/lattice.ts';
import type { RuleTable } from '../rules/rule-table.ts';
import { Cubes } from './cubes.ts';
import type { Feature, Stateful, Step } from './features/feature.ts';
import { Matches, type SortedMatches } from './matches.ts';
import { Options } from './options.ts';
import { Recombination } from './recombination.ts';
import type { SearchSettings } from './settings.ts';
import { Tally } from './tally.ts';

export interface SearchParts<Settings extends SearchSettings = SearchSettings> {
  tables: RuleTable[];
  features: Feature[];
  weights: Float64Array;
  settings: Settings;
}

/** A candidate is queued on a guess. Its neighbours inherit this share of the guess's error. */
const FEEDBACK = 0.25;

/**
 * What phrase search and chart search share: cube pruning (Chiang 2007) with scoring put off until a
 * candidate is popped, recombination, and the replay of feature values. A hypothesis is a forest node.
 */
export abstract class Search {
  readonly options: Options;
  readonly matches: Matches;
  readonly forest: Forest;
  protected readonly tally: Tally;
  protected readonly step: Step;
  /** Integers in a state: the search's own, then each stateful feature's. */
  protected readonly stride: number;
  protected readonly cubes: Cubes;
  private readonly pruning: SearchSettings;
  private readonly stateful: Stateful[];
  private readonly slots: number[] = [];
  private readonly guessers: { feature: Stateful; slot: number }[];
  /** By hypothesis: a guess at the score of the rest of the sentence. */
  private readonly outlook = new FloatList();
  private readonly recombination: Recombination;
  private readonly sorter = new Heap();
  private readonly survivors = new IntList();

  /** Rules with gaps match spans of up to `maxGappedSpan` words. */
  constructor({ tables, features, weights, settings }: SearchParts, ownSlots: number, maxGappedSpan: number) {
    this.pruning = settings;
    this.tally = new Tally(weights);
    this.options = new Options(tables, features, this.tally, settings.options);
    this.matches = new Matches(tables, this.options, features, this.tally, maxGappedSpan);
    this.forest = new Forest(this.options.targets);
    this.stateful = features.flatMap((feature) => feature[settings.type] ?? []);
    this.stride = ownSlots;
    for (const { slots } of this.stateful) {
      this.slots.push(this.stride);
      this.stride += slots;
    }
    this.guessers = this.stateful.flatMap((feature, nth) =>
      feature.guess ? { feature, slot: this.slots[nth] } : [],
    );
    this.cubes = new Cubes(this.forest, this.options, this.matches);
    this.recombination = new Recombination(this.stride);
    this.step = {
      options: this.options,
      lattice: new Lattice([]),
      length: 0,
      option: NONE,
      start: 0,
      end: 0,
      previousEnd: 0,
      dropped: 0,
      nextPlaces: 0,
      outlook: 0,
      states: new Int32Array(1024),
      first: 0,
      second: 0,
      next: 0,
    };
  }

  /** Fills `forest`, which holds until the next call. */
  decode(lattice: Lattice): Forest {
    const { forest, step, stateful, tally } = this;
    forest.clear();
    this.options.trim();
    this.cubes.clear();
    this.recombination.clear();
    this.outlook.length = 0;
    step.lattice = lattice;
    step.length = lattice.distance(0, lattice.finalNode);
    step.next = 0;
    stateful.forEach((feature, nth) => feature.start(step, this.slots[nth]));
    const start = forest.addNode();
    forest.addEdge(start, NONE, NONE, NONE, NONE, 0);
    this.outlook.push(0);

    const complete = this.search(start, this.matches.find(lattice));
    const goal = forest.addNode();
    for (let node = complete; node < goal; node++) {
      this.finish(node);
      forest.addEdge(goal, node, NONE, NONE, NONE, tally.take());
    }
    return forest;
  }

  /** Adds the feature values of an edge of the last forest to `values`. */
  replay(edge: number, values: Float64Array): void {
    const { forest, tally } = this;
    const option = forest.label[edge];
    const first = forest.firstTail[edge];
    tally.values = values;
    if (option !== NONE) {
      this.options.tallyOption(option);
      this.matches.tallyMatch(forest.match[edge]);
      this.cubes.note = NONE;
      this.apply(first, forest.secondTail[edge], option, forest.match[edge]);
    } else if (first !== NONE) {
      this.finish(first);
    }
    tally.values = undefined;
    tally.take();
  }

  /** Builds on the empty hypothesis `start`. The nodes from the one returned onwards cover all the input. */
  protected abstract search(start: number, matches: SortedMatches): number;

  /** Writes the search's own slots of the next state and tallies its own scores; returns the outlook, which guesses include too. */
  protected abstract place(step: Step): number;

  /** What the stateful features expect of `step`, beyond its option's estimate. */
  protected guess(step: Step): number {
    const { guessers } = this;
    let total = 0;
    for (let nth = 0; nth < guessers.length; nth++)
      total += guessers[nth].feature.guess?.(step, guessers[nth].slot) ?? 0;
    return total;
  }

  /** Turns the queue's best candidates into hypotheses, and empties it. Returns the first of them. */
  protected fill(queue: Heap): number {
    const { forest, options, cubes, tally } = this;
    const { pops, threshold } = this.pruning;
    const firstNode = forest.nodeCount;
    let best = -Infinity;
    for (let popped = 0; popped < pops && queue.size > 0 && queue.topPriority >= best - threshold; popped++) {
      const guess = queue.topPriority;
      cubes.readBest(queue);
      const { first, second, option, match } = cubes;
      const outlook = this.apply(first, second, option, match);
      const score = tally.take() + options.score.items[option] + this.matches.score.items[match];
      const priority = score + forest.insideOf(first) + forest.insideOf(second) + outlook;
      if (priority > best) best = priority;
      if (priority >= best - threshold)
        forest.addEdge(this.recombine(firstNode, outlook), first, second, option, match, score);
      cubes.expand(queue, guess + FEEDBACK * (priority - guess));
    }
    queue.clear();
    return firstNode;
  }

  /** The hypotheses from `firstNode` on that pruning keeps, best first. The list is reused. */
  protected prune(firstNode: number): IntList {
    const { forest, sorter, survivors } = this;
    for (let node = firstNode; node < forest.nodeCount; node++) {
      sorter.push(node, forest.inside[node] + this.outlook.items[node]);
    }
    const floor = sorter.topPriority - this.pruning.threshold;
    survivors.length = 0;
    while (sorter.size > 0 && survivors.length < this.pruning.beam && sorter.topPriority >= floor)
      survivors.push(sorter.pop());
    sorter.clear();
    return survivors;
  }

  /** Tallies all that depends on context, and writes the new state where the next node's would go. */
  private apply(first: number, second: number, option: number, match: number): number {
    const { step, stride, stateful, slots, tally } = this;
    step.option = option;
    step.start = this.matches.start.items[match];
    step.end = this.matches.end.items[match];
    step.first = first * stride;
    step.second = second * stride;
    step.next = this.forest.nodeCount * stride;
    if (step.next + stride > step.states.length) step.states = withRoom(step.states, step.next + stride);
    step.outlook = this.place(step);
    for (let nth = 0; nth < stateful.length; nth++) stateful[nth].apply(step, slots[nth], tally);
    return step.outlook;
  }

  private finish(node: number): void {
    const { step, stateful, slots, tally } = this;
    step.first = node * this.stride;
    for (let nth = 0; nth < stateful.length; nth++) stateful[nth].finish?.(step, slots[nth], tally);
  }

  /** The hypothesis of this beam that has the state just written; a new one if there is none. */
  private recombine(firstNode: number, outlook: number): number {
    const fresh = this.forest.nodeCount;
    const node = this.recombination.add(this.step.states, firstNode, fresh);
    if (node !== fresh) return node;
    this.outlook.push(outlook);
    return this.forest.addNode();
  }
}
