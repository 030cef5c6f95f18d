/** A linked pair as one sequence of operations, in the target's order (after Durrani, Schmid and Fraser 2011). */
import { linkSource, linkTarget, swapSides } from '../../align/links.ts';
import { hashRange, mix } from '../../base/hash.ts';
import { IntList, withRoom } from '../../base/lists.ts';

// The kinds of operation.
export const TRANSLATE = 0;
export const INSERT = 1;
export const DROP = 2;
export const JUMP_FORWARD = 3;
export const JUMP_BACK = 4;
export const KIND_COUNT = 5;

/** Takes an operation's kind, and hashes of its source words and of its target words. */
export type Emit = (kind: number, source: number, target: number) => void;

/** The hash of a side without words. */
const NO_WORDS = 1;
/** Ends the source side of a unit that only goes on with words that earlier units have translated. */
const AGAIN = -1;

// The states of a source word.
const UNLINKED = 0;
const WAITING = 1;
const DONE = 2;

/**
 * A unit is a run of target words that share source words, with all the source words that they are linked to.
 * An unlinked source word is dropped as soon as the word before it is done.
 */
export class OperationReader {
  private readonly emit: Emit;
  private states = new Uint8Array(0);
  /** Each with its two sides swapped, so that they sort by target. */
  private readonly links = new IntList();
  /** The source positions of the unit in hand, in order. */
  private readonly members = new IntList();
  /** Just past the source word that was done last. */
  private cursor = 0;

  constructor(emit: Emit) {
    this.emit = emit;
  }

  read(source: Int32Array, target: Int32Array, given: Int32Array): void {
    this.states = withRoom(this.states, source.length).fill(UNLINKED, 0, source.length);
    this.links.length = 0;
    for (let at = 0; at < given.length; at++) {
      this.states[linkSource(given[at])] = WAITING;
      this.links.push(swapSides(given[at]));
    }
    const links = this.links.view().sort();
    this.dropFrom(source, 0);
    for (let end = 0, next = 0; end < target.length;) {
      const start = end;
      this.members.length = 0;
      do {
        for (; next < links.length && linkSource(links[next]) === end; next++)
          this.join(linkTarget(links[next]));
      } while (this.sharesMember(links, next, ++end));
      this.translate(source, hashRange(target, start, end, NO_WORDS));
    }
  }

  private has(position: number): boolean {
    const { items, length } = this.members;
    for (let at = 0; at < length; at++) if (items[at] === position) return true;
    return false;
  }

  private join(position: number): void {
    if (this.has(position)) return;
    this.members.push(position);
    const { items, length } = this.members;
    for (let at = length - 1; at > 0 && items[at - 1] > position; at--) {
      items[at] = items[at - 1];
      items[at - 1] = position;
    }
  }

  /** Whether the target word, whose links begin at `first`, belongs to the unit in hand. */
  private sharesMember(links: Int32Array, first: number, word: number): boolean {
    for (let at = first; at < links.length && linkSource(links[at]) === word; at++)
      if (this.has(linkTarget(links[at]))) return true;
    return false;
  }

  private translate(source: Int32Array, targetHash: number): void {
    const { states } = this;
    const { items, length } = this.members;
    if (length === 0) return this.emit(INSERT, NO_WORDS, targetHash);
    let hash = NO_WORDS;
    let firstWaiting = -1;
    for (let at = 0; at < length; at++) {
      hash = mix(hash, source[items[at]]);
      if (firstWaiting < 0 && states[items[at]] === WAITING) firstWaiting = items[at];
    }
    if (firstWaiting < 0) return this.emit(TRANSLATE, mix(hash, AGAIN), targetHash);
    this.jumpTo(firstWaiting);
    this.emit(TRANSLATE, hash, targetHash);
    for (let at = 0; at < length; at++) {
      if (states[items[at]] === DONE) continue;
      states[items[at]] = DONE;
      this.dropFrom(source, items[at] + 1);
    }
  }

  /** Passing over words that are done is no jump. */
  private jumpTo(position: number): void {
    while (this.cursor < position && this.states[this.cursor] === DONE) this.cursor++;
    if (this.cursor !== position)
      this.emit(this.cursor < position ? JUMP_FORWARD : JUMP_BACK, NO_WORDS, NO_WORDS);
  }

  private dropFrom(source: Int32Array, start: number): void {
    for (
      this.cursor = start;
      this.cursor < source.length && this.states[this.cursor] === UNLINKED;
      this.cursor++
    ) {
      this.states[this.cursor] = DONE;
      this.emit(DROP, mix(NO_WORDS, source[this.cursor]), NO_WORDS);
    }
  }
}
