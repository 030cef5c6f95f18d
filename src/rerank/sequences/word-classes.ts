/** Classes of words that stand in like places, by the exchange algorithm (Martin, Liermann and Ney 1998). */
import { groupByKey, IntList, range } from '../../base/lists.ts';
import { PairIndex } from '../../base/pair-index.ts';
import { countWords, sequenceCount, type Sequences } from '../../base/sequences.ts';
import { FIRST_WORD, SENTENCE_END, SENTENCE_START, UNKNOWN } from '../../text/vocabulary.ts';

/** With the reserved ids, they fit in a byte. */
export const MOST_CLASSES = 250;
const MOST_ROUNDS = 6;
/** A move must gain more than rounding could, so that ties leave a word where it is. */
const LEAST_GAIN = 1e-7;

const xLogX = (x: number): number => (x > 0 ? x * Math.log(x) : 0);
const SMALL_COUNTS = 1 << 14;

interface Bigrams {
  firsts: Int32Array;
  seconds: Int32Array;
  counts: Int32Array;
}

function countBigrams(text: Sequences): Bigrams {
  const { items, starts } = text;
  const index = new PairIndex();
  const counts = new IntList();
  for (let line = 0; line < sequenceCount(text); line++) {
    for (let at = starts[line], before = SENTENCE_START; at <= starts[line + 1]; at++) {
      const word = at < starts[line + 1] ? items[at] : SENTENCE_END;
      const bigram = index.add(before, word);
      if (bigram === counts.length) counts.push(0);
      counts.items[bigram]++;
      before = word;
    }
  }
  return { ...index.fields(), counts: counts.view() };
}

/** The bigrams seen from one of their two words: those that follow a word, or those that precede it. */
class Side {
  /** The count of each pair of classes, in a row for the neighbour's. */
  readonly pairs: Int32Array;
  /** By class: how often it is next to the word in hand, and the classes that ever are. */
  readonly neighbours: Int32Array;
  readonly met = new IntList();
  /** How often the word in hand is its own neighbour. */
  repeats = 0;
  private readonly byWord: { starts: Int32Array; order: Int32Array };
  private readonly others: Int32Array;
  private readonly counts: Int32Array;

  constructor(own: Int32Array, others: Int32Array, counts: Int32Array, classes: Uint8Array, width: number) {
    this.byWord = groupByKey(own, classes.length);
    this.others = others;
    this.counts = counts;
    this.neighbours = new Int32Array(width);
    this.pairs = new Int32Array(width * width);
    counts.forEach((count, at) => (this.pairs[classes[others[at]] * width + classes[own[at]]] += count));
  }

  take(word: number, classes: Uint8Array): void {
    const { neighbours, met, others, counts } = this;
    const { starts, order } = this.byWord;
    neighbours.fill(0);
    this.repeats = met.length = 0;
    for (let at = starts[word]; at < starts[word + 1]; at++) {
      const [other, count] = [others[order[at]], counts[order[at]]];
      if (other === word) this.repeats = count;
      else if ((neighbours[classes[other]] += count) === count) met.push(classes[other]);
    }
  }
}

/** Moves words to the class in which a model of class bigrams finds the text likeliest. */
class Exchange {
  private readonly sides: Side[];
  private readonly totals: Int32Array;
  private readonly gains: Float64Array;
  private readonly table = Float64Array.from(range(SMALL_COUNTS), xLogX);
  private readonly classes: Uint8Array;
  private readonly frequencies: Int32Array;

  constructor(
    { firsts, seconds, counts }: Bigrams,
    classes: Uint8Array,
    frequencies: Int32Array,
    width: number,
  ) {
    this.classes = classes;
    this.frequencies = frequencies;
    this.sides = [
      new Side(firsts, seconds, counts, classes, width),
      new Side(seconds, firsts, counts, classes, width),
    ];
    this.gains = new Float64Array(width);
    this.totals = new Int32Array(width);
    frequencies.forEach((count, word) => (this.totals[classes[word]] += count));
  }

  /** Whether the word moved. */
  place(word: number): boolean {
    const { classes, gains } = this;
    const old = classes[word];
    for (const side of this.sides) side.take(word, classes);
    this.shift(word, old, -1);
    this.weigh(word);
    let best = old;
    for (let to = FIRST_WORD; to < gains.length; to++) if (gains[to] > gains[best] + LEAST_GAIN) best = to;
    this.shift(word, (classes[word] = best), 1);
    return best !== old;
  }

  private growth(count: number, added: number): number {
    const sum = count + added;
    return sum < SMALL_COUNTS ? this.table[sum] - this.table[count] : xLogX(sum) - xLogX(count);
  }

  /** What the log likelihood gains by each class that the word could join. */
  private weigh(word: number): void {
    const { gains, totals, sides } = this;
    const width = gains.length;
    const [after, before] = sides;
    for (let to = FIRST_WORD; to < width; to++) {
      gains[to] = -2 * this.growth(totals[to], this.frequencies[word]);
      // The pair of a class with itself grows from both sides at once, where the loop below takes each alone.
      const [same, one, other] = [after.pairs[to * width + to], after.neighbours[to], before.neighbours[to]];
      gains[to] += this.growth(same + one, other + after.repeats) - this.growth(same, other);
    }
    for (const { pairs, neighbours, met } of sides) {
      for (let nth = 0; nth < met.length; nth++) {
        const [row, added] = [met.items[nth] * width, neighbours[met.items[nth]]];
        for (let to = FIRST_WORD; to < width; to++) gains[to] += this.growth(pairs[row + to], added);
      }
    }
  }

  private shift(word: number, own: number, sign: number): void {
    const width = this.totals.length;
    this.totals[own] += sign * this.frequencies[word];
    this.sides.forEach(({ pairs, neighbours, met, repeats }, nth) => {
      const mirror = this.sides[1 - nth].pairs;
      pairs[own * width + own] += sign * repeats;
      for (const other of met.view()) {
        pairs[other * width + own] += sign * neighbours[other];
        mirror[own * width + other] += sign * neighbours[other];
      }
    });
  }
}

/**
 * Each word's class, one of `count` from `FIRST_WORD` up, so that a text of classes is a text like any other.
 * The reserved ids are classes of their own, and a word that the text lacks has `UNKNOWN`.
 */
export function findClasses(text: Sequences, count: number): Uint8Array {
  const frequencies = countWords(text.items, FIRST_WORD);
  const words = range(frequencies.length)
    .filter((word) => word >= FIRST_WORD && frequencies[word] > 0)
    .sort((a, b) => frequencies[b] - frequencies[a]);
  const classes = new Uint8Array(frequencies.length);
  classes.set(range(FIRST_WORD));
  words.forEach((word, rank) => (classes[word] = FIRST_WORD + (rank % count)));
  const exchange = new Exchange(countBigrams(text), classes, frequencies, FIRST_WORD + count);
  for (let round = 0, moves = 1; round < MOST_ROUNDS && moves > 0; round++)
    moves = words.filter((word) => exchange.place(word)).length;
  return classes;
}

export const classOf = (classes: Uint8Array, word: number): number =>
  word < classes.length ? classes[word] : UNKNOWN;

export const toClasses = ({ items, starts }: Sequences, classes: Uint8Array): Sequences => ({
  items: items.map((word) => classOf(classes, word)),
  starts,
});
