/**
 * A lexicon learnt from the very pairs that it is to judge. A wrong pair would vouch for itself, so every
 * count can be taken out again: a pair is only ever judged by what other pairs say.
 */
import { groupByKey, IntList, range, withRoom } from '../../base/lists.ts';
import { PairIndex } from '../../base/pair-index.ts';
import type { Group } from './band.ts';
import type { Bitext } from './side.ts';
import type { WordCounts } from './word-counts.ts';

/** Word pairs that are learnt from at most. Past that, groups are taken at even steps. */
const MOST_CELLS = 2_000_000;
const ROUNDS = 3;
/** The weight of a word's having no link, against 1 for a link by chance. */
const UNLINKED = 2;
/** An entry is kept if it has this share of its words' sightings, and is this much likelier than chance. */
const LEAST_SHARE = 0.02;
const LEAST_GAIN = 1.5;
/** However often two words went together, a translator may choose another. */
const MOST_SURE = 0.9;
/** A sentence's true partner is seldom further than this from the one that it was first given. */
const BLIND_SENTENCES = 2;

const STEPS = 64;
/** Three links in ten fall anywhere, and the rest about a tenth of the way from the diagonal. */
const NEARNESS = Float64Array.from(
  range(STEPS + 1),
  (step) => 0.3 + (0.7 * Math.exp(-(step + 0.5) / STEPS / 0.1)) / 0.18,
);
/** How much likelier than chance two words are linked, by how far apart they lie as shares of their groups. */
export const nearness = (distance: number): number => NEARNESS[(Math.abs(distance) * STEPS) | 0];

/** A group that is learnt from. */
interface Lesson extends Group {
  words: Int32Array[];
  places: Float64Array[];
  /** Its first cell. There is one for each source word with each target word. */
  first: number;
}

function lessonsOf(bitext: Bitext, groups: readonly Group[]): Lesson[] {
  return groups.map((group) => {
    const spans = [
      [group.sourceStart, group.sourceEnd],
      [group.targetStart, group.targetEnd],
    ];
    const words = bitext.map(({ words: { items, starts } }, side) =>
      items.subarray(starts[spans[side][0]], starts[spans[side][1]]),
    );
    const places = bitext.map(({ places, offsets, words: { starts } }, side) => {
      const [start, end] = spans[side];
      return places
        .slice(starts[start], starts[end])
        .map((at) => (at - offsets[start]) / (offsets[end] - offsets[start]));
    });
    return { ...group, words, places, first: 0 };
  });
}

const cellsOf = ({ words }: Lesson): number => words[0].length * words[1].length;

/**
 * By entry, how much of its count a lesson may go by. Two lessons that share a word pair by chance would
 * raise each other's count of it, and each would then hear its own echo as another's word.
 */
function trustOf(lessons: Lesson[], entries: Int32Array, size: number): Float32Array {
  const meetings = new Float32Array(size);
  const newest = new Int32Array(size).fill(-1);
  for (const lesson of lessons) {
    for (let cell = lesson.first, end = cell + cellsOf(lesson); cell < end; cell++) {
      if (newest[entries[cell]] !== lesson.first) meetings[entries[cell]]++;
      newest[entries[cell]] = lesson.first;
    }
  }
  return meetings.map((count) => (count < 3 ? 0 : 1 - 1.5 / (count - 1)));
}

export class PairLexicon {
  /** Source word n has the entries `order[starts[n]]` up to `order[starts[n + 1]]`. */
  readonly starts: Int32Array;
  readonly order: Int32Array;
  /** By entry: its target word, and how often the two are linked. */
  readonly targets: Int32Array;
  readonly links: Float64Array;
  private readonly sources: Int32Array;
  private readonly counts: WordCounts;
  /** By side and word: how often it is seen, and how often linked by an entry that is kept. */
  private readonly seen: Float64Array[];
  private readonly linked: Float64Array[];
  private readonly kept: Uint8Array;
  private readonly lessons: Lesson[][];
  /** By cell. */
  private readonly entries: Int32Array;
  private readonly weights: Float32Array;
  private scratch = new Float64Array(0);

  constructor(bitexts: readonly Bitext[], groups: readonly Group[][], counts: WordCounts) {
    this.counts = counts;
    const { sameness } = counts;
    const all = bitexts.map((bitext, at) => lessonsOf(bitext, groups[at]));
    const step = Math.ceil(all.flat().reduce((total, lesson) => total + cellsOf(lesson), 1) / MOST_CELLS);
    let nth = 0;
    this.lessons = all.map((lessons) => lessons.filter(() => nth++ % step === 0));
    const lessons = this.lessons.flat();

    const index = new PairIndex();
    sameness.forEach((weight, word) => weight > 0 && index.add(word, word));
    const same = index.size;
    const entries = new IntList();
    for (const lesson of lessons) {
      lesson.first = entries.length;
      for (const source of lesson.words[0])
        for (const target of lesson.words[1]) entries.push(index.add(source, target));
    }
    this.entries = entries.view();
    this.weights = new Float32Array(entries.length);
    ({ firsts: this.sources, seconds: this.targets } = index.fields());
    this.links = new Float64Array(index.size);
    this.kept = new Uint8Array(index.size);
    for (let entry = 0; entry < same; entry++) this.links[entry] = sameness[this.sources[entry]];
    this.seen = [0, 1].map(() => sameness.map((weight) => weight + 1));
    this.linked = [0, 1].map(() => new Float64Array(sameness.length));

    const trust = trustOf(lessons, this.entries, index.size).fill(1, 0, same);
    for (const lesson of lessons) this.count(lesson, 1);
    for (let round = 0; round < ROUNDS; round++) {
      for (const lesson of lessons) {
        this.count(lesson, -1);
        this.link(lesson, trust);
        this.count(lesson, 1);
      }
    }

    const kept = new IntList();
    for (let entry = 0; entry < index.size; entry++) {
      const [source, target, links] = [this.sources[entry], this.targets[entry], this.links[entry]];
      const [sourceSeen, targetSeen] = [this.seen[0][source], this.seen[1][target]];
      if (entry >= same && links < LEAST_SHARE * Math.sqrt(sourceSeen * targetSeen)) continue;
      if (links / sourceSeen < LEAST_GAIN * counts.shares[1][target]) continue;
      kept.push(entry);
      this.kept[entry] = 1;
      this.linked[0][source] += links;
      this.linked[1][target] += links;
    }
    const bySource = groupByKey(
      kept.view().map((entry) => this.sources[entry]),
      sameness.length,
    );
    this.starts = bySource.starts;
    this.order = bySource.order.map((at) => kept.items[at]);
  }

  /** What a link of a word counts for, if `other` is its partner: one over its own sightings and the partner's share. */
  scale(side: number, word: number, other: number): number {
    return MOST_SURE / (this.seen[side][word] * this.counts.shares[1 - side][other]);
  }

  /** The chance that a word's translation is none that the lexicon knows. */
  missRate(side: number, word: number): number {
    return 1 - MOST_SURE * Math.min(1, this.linked[side][word] / this.seen[side][word]);
  }

  /**
   * Gives a function to call with rising sentences of a side. It takes out what was learnt near that
   * sentence and puts back the rest, or with infinity, all.
   */
  blinder(bitext: number, side: number): (sentence: number) => void {
    const lessons = this.lessons[bitext];
    const [start, end] =
      side === 0 ? (['sourceStart', 'sourceEnd'] as const) : (['targetStart', 'targetEnd'] as const);
    let [first, last] = [0, 0];
    return (sentence) => {
      while (last < lessons.length && lessons[last][start] <= sentence + BLIND_SENTENCES)
        this.count(lessons[last++], -1);
      while (first < last && lessons[first][end] <= sentence - BLIND_SENTENCES)
        this.count(lessons[first++], 1);
    };
  }

  private count({ words: [sources, targets], first }: Lesson, sign: number): void {
    const { entries, weights, links, kept, seen, linked } = this;
    for (let at = 0; at < targets.length; at++) seen[1][targets[at]] += sign;
    for (let row = 0, cell = first; row < sources.length; row++) {
      seen[0][sources[row]] += sign;
      for (let column = 0; column < targets.length; column++, cell++) {
        const change = sign * weights[cell];
        links[entries[cell]] += change;
        if (kept[entries[cell]] === 0) continue;
        linked[0][sources[row]] += change;
        linked[1][targets[column]] += change;
      }
    }
  }

  /** As IBM Model 1 does in both directions, with a leaning to the diagonal. A link counts as far as both agree. */
  private link(
    { words: [sources, targets], places: [sourcePlaces, targetPlaces], first }: Lesson,
    trust: Float32Array,
  ): void {
    const { entries, weights, links, seen } = this;
    const { shares } = this.counts;
    const [rows, columns] = [sources.length, targets.length];
    const totals = (this.scratch = withRoom(this.scratch, rows + columns));
    totals.fill(UNLINKED * columns, 0, rows).fill(UNLINKED * rows, rows, rows + columns);
    for (let row = 0, cell = first; row < rows; row++) {
      const source = sources[row];
      for (let column = 0; column < columns; column++, cell++) {
        const target = targets[column];
        const near = nearness(sourcePlaces[row] - targetPlaces[column]);
        const count = Math.max(0, links[entries[cell]]) * trust[entries[cell]];
        const forward = (near * (count / shares[1][target] + 1)) / seen[0][source];
        const reverse = (near * (count / shares[0][source] + 1)) / seen[1][target];
        totals[row] += forward;
        totals[rows + column] += reverse;
        weights[cell] = forward * reverse;
      }
    }
    for (let row = 0, cell = first; row < rows; row++) {
      for (let column = 0; column < columns; column++, cell++)
        weights[cell] = Math.sqrt(weights[cell] / (totals[row] * totals[rows + column]));
    }
  }
}
