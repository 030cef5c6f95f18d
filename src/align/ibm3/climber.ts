import { withRoom } from '../../base/lists.ts';
import { MAX_WORDS } from '../grid.ts';
import { type Alignment, MAX_FERTILITY } from './alignment.ts';
import { distort } from './distortion.ts';
import { FERTILITIES, type Structure } from './structure.ts';

/** A step must gain more than rounding can, or the climb might never end. */
const LEAST_GAIN = 1 + 1e-9;

/**
 * Searches the alignments of IBM Model 3 (Brown et al. 1993, equation 32) by moves and swaps. It knows only
 * the ratios between neighbours' probabilities, which take constant time and do not underflow.
 *
 * As in Och and Ney 2003, the null word's words are placed as wastefully as all others, on any place rather
 * than a vacant one. Otherwise training hands the null word more and more of them.
 */
export class Climber {
  private readonly structure: Structure;
  private readonly alignment: Alignment;
  /** By cell: translation times distortion. */
  private weights = new Float64Array(0);
  /** By position: where its word's fertilities begin, and the ratios for one word more and one fewer. */
  private readonly fertilityRows = new Int32Array(MAX_WORDS + 1);
  private readonly growths = new Float64Array(MAX_WORDS + 1);
  private readonly shrinkages = new Float64Array(MAX_WORDS + 1);
  /** By word: one over the weight of its present link. */
  private readonly releases = new Float64Array(MAX_WORDS + 1);

  constructor(structure: Structure, alignment: Alignment) {
    this.structure = structure;
    this.alignment = alignment;
  }

  /** Takes up the alignment as it stands, with its pair's word probabilities and each position's word id. */
  prepare(translations: Float32Array, ids: Int32Array): void {
    const { positions, words } = this.alignment;
    const size = (positions + 1) * (words + 1);
    const weights = (this.weights = withRoom(this.weights, size));
    for (let cell = 0; cell < size; cell++) weights[cell] = translations[cell];
    distort(weights, positions, words, this.structure.distortions);
    for (let position = 0; position <= positions; position++) {
      this.fertilityRows[position] = ids[position] * FERTILITIES;
      this.refreshPosition(position);
    }
    for (let word = 1; word <= words; word++) this.refreshWord(word);
  }

  /** How many times likelier the alignment is with `word` at another position; zero if that is impossible. */
  moveRatio(word: number, position: number): number {
    const { choices, positions } = this.alignment;
    const leaving = this.releases[word] * this.shrinkages[choices[word]];
    return leaving * this.weights[word * (positions + 1) + position] * this.growths[position];
  }

  /** How many times likelier the alignment is if two words exchange positions. */
  swapRatio(word: number, other: number): number {
    const { weights, releases } = this;
    const { choices, positions } = this.alignment;
    const width = positions + 1;
    const taken = weights[word * width + choices[other]] * weights[other * width + choices[word]];
    return taken * releases[word] * releases[other];
  }

  /** Gives each word in turn its best move or swap, until no neighbour is likelier. */
  climb(): void {
    const { words } = this.alignment;
    for (let word = 1, settled = 0; settled < words; word = (word % words) + 1) {
      settled = this.improve(word) ? 0 : settled + 1;
    }
  }

  /** Fills `links`, and the alignment's gains and losses, with probabilities over it and its neighbours. */
  expect(links: Float32Array): void {
    const { positions, words, choices, gains, losses } = this.alignment;
    const width = positions + 1;
    let total = 1;
    for (let word = 1; word <= words; word++) {
      for (let position = 0; position <= positions; position++) {
        const ratio = position === choices[word] ? 0 : this.moveRatio(word, position);
        links[word * width + position] = ratio;
        gains[position] += ratio;
        losses[choices[word]] += ratio;
        total += ratio;
      }
      for (let other = 1; other < word; other++) {
        if (choices[other] === choices[word]) continue;
        const ratio = this.swapRatio(word, other);
        links[word * width + choices[other]] += ratio;
        links[other * width + choices[word]] += ratio;
        total += ratio;
      }
    }
    const scale = 1 / total;
    for (let word = 1; word <= words; word++) {
      let elsewhere = 0;
      for (let cell = word * width; cell < (word + 1) * width; cell++) elsewhere += links[cell] *= scale;
      links[word * width + choices[word]] = 1 - elsewhere;
    }
    for (let position = 0; position <= positions; position++) {
      gains[position] *= scale;
      losses[position] *= scale;
    }
  }

  private improve(word: number): boolean {
    const { positions, words, choices } = this.alignment;
    const from = choices[word];
    let best = LEAST_GAIN;
    let to = from;
    let partner = 0;
    for (let position = 0; position <= positions; position++) {
      const ratio = this.moveRatio(word, position);
      if (ratio > best && position !== from) {
        best = ratio;
        to = position;
      }
    }
    for (let other = 1; other <= words; other++) {
      const ratio = this.swapRatio(word, other);
      if (ratio > best) {
        best = ratio;
        to = choices[other];
        partner = other;
      }
    }
    if (to === from) return false;
    this.alignment.move(word, to);
    this.refreshWord(word);
    if (partner > 0) {
      this.alignment.move(partner, from);
      this.refreshWord(partner);
    }
    this.refreshPosition(from);
    this.refreshPosition(to);
    return true;
  }

  private refreshWord(word: number): void {
    const { positions, choices } = this.alignment;
    this.releases[word] = 1 / this.weights[word * (positions + 1) + choices[word]];
  }

  private refreshPosition(position: number): void {
    const fertility = this.alignment.fertilities[position];
    this.growths[position] = this.growth(position, fertility);
    this.shrinkages[position] = fertility > 0 ? 1 / this.growth(position, fertility - 1) : 0;
  }

  /** What the position's own factor is multiplied by when it gives one word more than `fertility`. */
  private growth(position: number, fertility: number): number {
    const { fertilities, insertion } = this.structure;
    if (position === 0) {
      const generated = this.alignment.words - fertility;
      const unfollowed = generated - fertility;
      return (unfollowed * (unfollowed - 1) * insertion) / (generated * (1 - insertion) ** 2);
    }
    if (fertility === MAX_FERTILITY) return 0;
    const at = this.fertilityRows[position] + fertility;
    return ((fertility + 1) * fertilities[at + 1]) / fertilities[at];
  }
}
