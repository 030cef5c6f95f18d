import { FloatList, IntList } from '../base/lists.ts';
import { PairIndex } from '../base/pair-index.ts';
import { SequenceList } from '../base/sequences.ts';
import { NONE } from '../forest/forest.ts';
import type { Offer } from '../lattice/lattice.ts';
import { FIRST_GAP, type RuleTable, SECOND_GAP } from '../rules/rule-table.ts';
import type { FrameTest } from './frame-test.ts';
import { bringsIn, type ReservedWords } from './reserved.ts';
import type { Tally } from './tally.ts';

// What `table` holds for an option that comes from no table.
export const COPY = -1;
export const GLUE = -2;
/** Its `rule` is the source word that it leaves untranslated. */
export const DROP = -3;
/** Its `rule` is its place in `offers`. */
export const OFFER = -4;

/** The part of a feature function that looks at options. */
export interface OptionFeature {
  /** What depends on the option alone. */
  scoreOption?(options: Options, option: number, tally: Tally): void;
  /** A guess at what the stateful part will add. It is called once for each new option, in order. */
  estimateOption?(options: Options, option: number, tally: Tally): void;
  /** A further guess, which orders options but has no say in which are kept. Called like `estimateOption`. */
  guessOption?(options: Options, option: number, tally: Tally): void;
  reserved?: ReservedWords;
}

/** Past this many options, all are dropped before the next sentence. */
const CAPACITY = 400_000;

/**
 * The target sides that the input has called for, scored under the current weights. They do not depend
 * on the sentence, so frequent words are scored once.
 */
export class Options {
  // By option.
  readonly targets = new SequenceList();
  readonly table = new IntList();
  readonly rule = new IntList();
  readonly score = new FloatList();
  /** The score plus a guess at what context will add. */
  readonly estimate = new FloatList();
  /** What a list's options are chosen by: the same without the further guesses, as in Moses. */
  private readonly merit = new FloatList();
  /** 1 if it holds a word that only some inputs allow. */
  private readonly isReserved = new IntList();
  /** Lists of options, best first, each ended by `NONE`. A list is known by where it begins. */
  readonly ranked = new IntList();
  readonly offers: Offer[] = [];
  private readonly lists = new PairIndex();
  private readonly listStarts = new IntList();
  /** By list: the first of the options that it was chosen from. */
  private readonly firstOptions = new IntList();
  private readonly reserved: ReservedWords | undefined;
  private readonly tables: RuleTable[];
  private readonly scorers: OptionFeature[];
  private readonly estimators: OptionFeature[];
  private readonly guessers: OptionFeature[];
  private readonly tally: Tally;
  private readonly limit: number;

  constructor(tables: RuleTable[], features: OptionFeature[], tally: Tally, limit: number) {
    this.tables = tables;
    this.scorers = features.filter((feature) => feature.scoreOption);
    this.estimators = features.filter((feature) => feature.estimateOption);
    this.guessers = features.filter((feature) => feature.guessOption);
    this.reserved = features.find(({ reserved }) => reserved)?.reserved;
    this.tally = tally;
    this.limit = limit;
  }

  /** Call between sentences. */
  trim(): void {
    if (this.targets.size >= CAPACITY || this.ranked.length >= 4 * CAPACITY) this.clear();
  }

  clear(): void {
    this.targets.clear();
    this.lists.clear();
    for (const list of [
      this.table,
      this.rule,
      this.score,
      this.estimate,
      this.merit,
      this.isReserved,
      this.ranked,
      this.offers,
    ])
      list.length = 0;
    this.listStarts.length = this.firstOptions.length = 0;
  }

  /** The list for a node of a table's trie. It may be empty. */
  forRules(table: number, node: number): number {
    const list = this.lists.add(table, node);
    if (list === this.listStarts.length) {
      const { trie, targetStarts, targetSymbols } = this.tables[table];
      const first = this.targets.size;
      const firstRule = trie.firstRule(node);
      let at = targetStarts.at(firstRule);
      for (let rule = firstRule, last = trie.endRule(node); rule < last; rule++) {
        for (const end = targetStarts.at(rule + 1); at < end; at++)
          this.targets.items.push(targetSymbols.at(at));
        this.targets.close();
        this.describe(table, rule);
      }
      this.firstOptions.push(first);
      const isFree = (option: number): boolean => this.isReserved.items[option] === 0;
      this.listStarts.push(this.rank(first, this.targets.size, isFree));
    }
    return this.listStarts.items[list];
  }

  /** The same, of the rules that pass a test. They may hold the reserved words that it licenses. */
  forRulesThat(table: number, node: number, test: FrameTest): number {
    const usual = this.forRules(table, node);
    const rules = this.tables[table];
    const first = this.firstOptions.items[this.lists.find(table, node)];
    const end = first + rules.trie.endRule(node) - rules.trie.firstRule(node);
    const { targets } = this;
    const meetsDemands = (option: number): boolean =>
      test.meetsDemands(targets.values, targets.start(option), targets.end(option));
    const passes = (option: number): boolean =>
      !this.holdsReserved(option, test) &&
      meetsDemands(option) &&
      (!test.hasZones || test.keepsZones(targets.at(option), rules.linksOf(this.rule.items[option])));
    let isUsual = test.key === '';
    for (let option = first; isUsual && option < end; option++) {
      const isOut = this.isReserved.items[option] === 1;
      isUsual = isOut ? this.holdsReserved(option, test) : meetsDemands(option);
    }
    return isUsual ? usual : this.rank(first, end, passes);
  }

  forOffer(offer: Offer): number {
    return this.listOfOne(OFFER, this.offers.push(offer) - 1, offer.words);
  }

  /** The list that passes a word through. */
  forCopy(word: number): number {
    return this.single(COPY, word, [word]);
  }

  /** The list that joins two outputs in order. */
  forGlue(): number {
    return this.single(GLUE, NONE, [FIRST_GAP, SECOND_GAP]);
  }

  forDrop(word: number): number {
    return this.single(DROP, word, []);
  }

  /** Whether these words hold a reserved one that the test does not license. */
  bringsIn(words: readonly number[], test: FrameTest): boolean {
    return !!this.reserved && bringsIn(this.reserved, words, 0, words.length, test);
  }

  hasGaps(option: number): boolean {
    return this.wordCount(option) < this.targets.lengthOf(option);
  }

  wordCount(option: number): number {
    const { targets } = this;
    let words = 0;
    for (let at = targets.start(option); at < targets.end(option); at++)
      words += Number(targets.values[at] >= 0);
    return words;
  }

  /** Adds what depends on the option alone to the tally. */
  tallyOption(option: number): void {
    for (const feature of this.scorers) feature.scoreOption?.(this, option, this.tally);
  }

  private single(kind: number, word: number, symbols: number[]): number {
    const list = this.lists.add(kind, word);
    if (list === this.listStarts.length) {
      this.firstOptions.push(this.targets.size);
      this.listStarts.push(this.listOfOne(kind, word, symbols));
    }
    return this.listStarts.items[list];
  }

  private listOfOne(kind: number, rule: number, symbols: number[]): number {
    this.targets.add(symbols);
    this.describe(kind, rule);
    return this.rank(this.targets.size - 1, this.targets.size);
  }

  private holdsReserved(option: number, test?: FrameTest): boolean {
    const { reserved, targets } = this;
    return !!reserved && bringsIn(reserved, targets.values, targets.start(option), targets.end(option), test);
  }

  private describe(table: number, rule: number): void {
    const option = this.table.length;
    this.table.push(table);
    this.rule.push(rule);
    this.isReserved.push(Number(this.holdsReserved(option)));
    this.tallyOption(option);
    this.score.push(this.tally.total);
    for (const feature of this.estimators) feature.estimateOption?.(this, option, this.tally);
    this.merit.push(this.tally.total);
    for (const feature of this.guessers) feature.guessOption?.(this, option, this.tally);
    this.estimate.push(this.tally.take());
  }

  private rank(first: number, end: number, test?: (option: number) => boolean): number {
    const { ranked } = this;
    const start = ranked.length;
    for (let option = first; option < end; option++) if (!test || test(option)) ranked.push(option);
    if (ranked.length - start > this.limit) {
      sortBy(this.merit.items, ranked, start);
      ranked.length = start + this.limit;
    }
    sortBy(this.estimate.items, ranked, start);
    ranked.push(NONE);
    return start;
  }
}

/** Sorts the list from `start` on, best first. Most lists are so short that insertion is quickest. */
function sortBy(scores: Float64Array, { items, length }: IntList, start: number): void {
  if (length - start > 100)
    return void items.subarray(start, length).sort((a, b) => scores[b] - scores[a] || a - b);
  for (let next = start + 1; next < length; next++) {
    const item = items[next];
    let at = next;
    for (; at > start && scores[items[at - 1]] < scores[item]; at--) items[at] = items[at - 1];
    items[at] = item;
  }
}
