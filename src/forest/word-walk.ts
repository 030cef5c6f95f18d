/** Reads a forest's outputs a word at a time, from either end, as if they were a trie. */
import { Heap } from '../base/heap.ts';
import { FloatList, IntList } from '../base/lists.ts';
import { PairIndex } from '../base/pair-index.ts';
import { FIRST_GAP, SECOND_GAP } from '../rules/rule-table.ts';
import { type Forest, NONE } from './forest.ts';
import type { KBest } from './k-best.ts';

/** Closes an edge's pattern of words and gaps. */
const END = SECOND_GAP - 1;

/** What the outputs that begin with some words can do next. */
export interface Place {
  /** Best first. */
  branches: number[];
  /** The item of the best derivation that has just these words, or `NONE`. */
  finished: number;
}

/**
 * An Earley parser whose grammar is the forest. An item is a part of an edge's pattern that has been read. Scores
 * are regrets: by how much the best derivation that agrees with the words so far falls short of the best of all.
 * They only grow, so taking the least first settles each item at its first visit.
 */
export class WordWalk {
  private readonly forest: Forest;
  private readonly isReversed: boolean;
  /** At each place, what lies further than this behind its best item is dropped. */
  private readonly width: number;
  private readonly patterns = new IntList();
  /** Each node's edges that lie within the width, and then `NONE`. They are listed when it is first wanted. */
  private readonly choices = new IntList();
  private readonly choiceRegret = new FloatList();
  private readonly choicePattern = new IntList();
  /** By node. */
  private readonly firstChoice = new IntList();
  private readonly queue = new Heap();
  private places = 0;

  /** A call is a node that is wanted at a place. */
  private readonly calls = new PairIndex();
  private readonly callRegret = new FloatList();
  private readonly lastCaller = new IntList();
  /** Its answer without words, which may come before a caller does. */
  private readonly emptyAnswer = new IntList();
  /** Each call, with the places at which it has been answered. */
  private readonly answered = new PairIndex();

  /** A branch is a word that may follow a place. */
  private readonly branches = new PairIndex();
  private readonly branchRegret = new FloatList();
  private readonly lastReader = new IntList();
  /** Those of the place that is being settled. */
  private open: number[] = [];

  // By item.
  private readonly edge = new IntList();
  private readonly dot = new IntList();
  private readonly call = new IntList();
  private readonly ownRegret = new FloatList();
  private readonly first = new IntList();
  private readonly second = new IntList();
  /** Links the callers of a call, or the readers of a branch. */
  private readonly previous = new IntList();

  constructor(forest: Forest, isReversed: boolean, width: number) {
    this.forest = forest;
    this.isReversed = isReversed;
    this.width = width;
  }

  /** The place before any word. It forgets all earlier places. */
  start(): Place {
    const { patterns, callRegret, lastCaller, emptyAnswer, branchRegret, lastReader } = this;
    for (const list of [patterns, callRegret, lastCaller, emptyAnswer, branchRegret, lastReader])
      list.length = 0;
    this.choices.length = this.choiceRegret.length = this.choicePattern.length = 0;
    for (const list of [
      this.edge,
      this.dot,
      this.call,
      this.ownRegret,
      this.first,
      this.second,
      this.previous,
    ])
      list.length = 0;
    for (const index of [this.calls, this.answered, this.branches]) index.clear();
    this.firstChoice.reset(this.forest.nodeCount, NONE);
    this.places = 0;
    this.callOn(this.forest.goal, 0, this.width);
    return this.settle(this.width);
  }

  follow(branch: number): Place {
    const limit = this.regretOf(branch) + this.width;
    for (let item = this.lastReader.items[branch]; item !== NONE; item = this.previous.items[item])
      this.advance(item, NONE, limit);
    return this.settle(limit);
  }

  wordOf(branch: number): number {
    return this.branches.seconds[branch];
  }

  regretOf(branch: number): number {
    return this.branchRegret.items[branch];
  }

  regretOfItem(item: number): number {
    return this.callRegret.items[this.call.items[item]] + this.ownRegret.items[item];
  }

  /** Adds a finished item's derivation to a list's own. */
  derive(item: number, derivations: KBest): number {
    if (item === NONE) return NONE;
    const first = this.derive(this.first.items[item], derivations);
    return derivations.join(this.edge.items[item], first, this.derive(this.second.items[item], derivations));
  }

  private settle(limit: number): Place {
    const { queue, patterns, previous, open } = this;
    const place = { branches: open, finished: NONE };
    while (queue.size > 0) {
      const regret = -queue.topPriority;
      const item = queue.pop();
      const symbol = patterns.items[this.dot.items[item]];
      if (symbol !== END) {
        const tails = symbol === FIRST_GAP ? this.forest.firstTail : this.forest.secondTail;
        const call = this.callOn(tails[this.edge.items[item]], regret, limit);
        previous.items[item] = this.lastCaller.items[call];
        this.lastCaller.items[call] = item;
        if (this.emptyAnswer.items[call] !== NONE) this.advance(item, this.emptyAnswer.items[call], limit);
      } else {
        const call = this.call.items[item];
        if (this.answered.size !== this.answered.add(call, this.places)) continue;
        // The first call is for the goal.
        if (call === 0) place.finished = item;
        if (this.calls.firsts[call] === this.places) this.emptyAnswer.items[call] = item;
        for (let caller = this.lastCaller.items[call]; caller !== NONE; caller = previous.items[caller])
          this.advance(caller, item, limit);
      }
    }
    this.places++;
    this.open = [];
    const regrets = this.branchRegret.items;
    open.sort((a, b) => regrets[a] - regrets[b]);
    return place;
  }

  private callOn(node: number, regret: number, limit: number): number {
    const call = this.calls.add(this.places, node);
    if (call < this.lastCaller.length) return call;
    this.lastCaller.push(NONE);
    this.emptyAnswer.push(NONE);
    this.callRegret.push(regret);
    if (this.firstChoice.items[node] === NONE) this.listChoices(node);
    const { choices, choiceRegret, choicePattern } = this;
    for (let at = this.firstChoice.items[node]; choices.items[at] !== NONE; at++) {
      const own = choiceRegret.items[at];
      if (regret + own <= limit)
        this.addItem(choices.items[at], choicePattern.items[at], call, own, NONE, NONE);
    }
    return call;
  }

  /** Moves an item past its word, or past the tail that `answer` has read. */
  private advance(item: number, answer: number, limit: number): void {
    const call = this.call.items[item];
    const own = this.ownRegret.items[item] + (answer === NONE ? 0 : this.ownRegret.items[answer]);
    if (this.callRegret.items[call] + own > limit) return;
    const dot = this.dot.items[item];
    const symbol = this.patterns.items[dot];
    const first = symbol === FIRST_GAP ? answer : this.first.items[item];
    const second = symbol === SECOND_GAP ? answer : this.second.items[item];
    this.addItem(this.edge.items[item], dot + 1, call, own, first, second);
  }

  /** An item that waits for a word leads to nothing more at this place, so it need not queue. */
  private addItem(edge: number, dot: number, call: number, own: number, first: number, second: number): void {
    const item = this.edge.length;
    const regret = this.callRegret.items[call] + own;
    const symbol = this.patterns.items[dot];
    if (symbol < 0) this.queue.push(item, -regret);
    this.previous.push(symbol < 0 ? NONE : this.addReader(item, symbol, regret));
    this.edge.push(edge);
    this.dot.push(dot);
    this.call.push(call);
    this.ownRegret.push(own);
    this.first.push(first);
    this.second.push(second);
  }

  /** Returns the branch's reader before this one. */
  private addReader(item: number, word: number, regret: number): number {
    const { lastReader, branchRegret } = this;
    const branch = this.branches.add(this.places, word);
    if (branch === lastReader.length) {
      lastReader.push(NONE);
      branchRegret.push(regret);
      this.open.push(branch);
    }
    const previous = lastReader.items[branch];
    lastReader.items[branch] = item;
    if (regret < branchRegret.items[branch]) branchRegret.items[branch] = regret;
    return previous;
  }

  private listChoices(node: number): void {
    const { forest, patterns, choices, choiceRegret, choicePattern } = this;
    this.firstChoice.items[node] = choices.length;
    for (let edge = forest.lastEdge[node]; edge !== NONE; edge = forest.previousEdge[edge]) {
      const regret = forest.inside[node] - forest.bestScoreOf(edge);
      if (regret > this.width) continue;
      const start = patterns.length;
      choices.push(edge);
      choiceRegret.push(regret);
      choicePattern.push(start);
      forest.pattern(edge, patterns);
      if (this.isReversed) patterns.reverseFrom(start);
      patterns.push(END);
    }
    choices.push(NONE);
    choiceRegret.push(0);
    choicePattern.push(NONE);
  }
}
