/**
 * Texts in about a third of the room, each of which can be read alone. Bytes that often come together get a number,
 * as in byte-pair encoding, but in one pass: two numbers are joined once they have met a few times.
 */
import { IntColumn, type PackedInts, packInts } from '../base/columns/ints.ts';
import { IntList, withRoom } from '../base/lists.ts';
import { PairIndex } from '../base/pair-index.ts';
import { SequenceList } from '../base/sequences.ts';

export interface PhraseBookFields {
  /** Phrase n is these bytes from `phraseStarts[n]` up to `phraseStarts[n + 1]`. */
  phraseBytes: Uint8Array;
  phraseStarts: Int32Array;
  /** Text n is the phrases in `codes` from `codeStarts[n]` up to `codeStarts[n + 1]`. */
  codes: Uint16Array;
  codeStarts: PackedInts;
}

const MOST_PHRASES = 2 ** 16;
const LONGEST = 16;
const MEETINGS = 6;
/** Phrases are learnt from evenly spread texts of about so many bytes. */
const SAMPLE_BYTES = 2 ** 23;
const ROOT = -1;
const NO_PHRASE = -1;

/** A trie of phrases. The first 256 are the single bytes, so every text can be written. */
class Phrases {
  readonly spellings = new SequenceList();
  private readonly trie = new PairIndex();
  private readonly phraseAt = new IntList();

  constructor() {
    for (let byte = 0; byte < 256; byte++) this.add(Uint8Array.of(byte), 0, 1);
  }

  add(bytes: Uint8Array, start: number, end: number): number {
    let node = ROOT;
    for (let at = start; at < end; at++) {
      node = this.trie.add(node, bytes[at]);
      if (node === this.phraseAt.length) this.phraseAt.push(NO_PHRASE);
    }
    this.spellings.add(bytes, start, end);
    return (this.phraseAt.items[node] = this.spellings.size - 1);
  }

  longest(bytes: Uint8Array, start: number, end: number): number {
    let phrase = bytes[start];
    for (let at = start + 1, node = phrase; at < end && (node = this.trie.find(node, bytes[at])) >= 0; at++)
      if (this.phraseAt.items[node] !== NO_PHRASE) phrase = this.phraseAt.items[node];
    return phrase;
  }
}

function learnPhrases(bytes: Uint8Array, starts: Float64Array): Phrases {
  const phrases = new Phrases();
  const { spellings } = phrases;
  const [pairs, meetings] = [new PairIndex(), new IntList()];
  // An odd step meets sources and targets alike.
  const step = Math.floor(bytes.length / SAMPLE_BYTES) | 1;
  for (let text = 0; text + 1 < starts.length; text += step) {
    for (let at = starts[text], previous = NO_PHRASE; at < starts[text + 1];) {
      if (spellings.size === MOST_PHRASES) return phrases;
      let phrase = phrases.longest(bytes, at, starts[text + 1]);
      const start = previous === NO_PHRASE ? -Infinity : at - spellings.lengthOf(previous);
      at += spellings.lengthOf(phrase);
      if (at - start <= LONGEST) {
        const pair = pairs.add(previous, phrase);
        if (pair === meetings.length) meetings.push(0);
        if (++meetings.items[pair] === MEETINGS) phrase = phrases.add(bytes, start, at);
      }
      previous = phrase;
    }
  }
  return phrases;
}

/** Text n is `bytes` from `starts[n]` up to `starts[n + 1]`. There are fewer than 2^31 bytes. */
export function writePhraseBook(bytes: Uint8Array, starts: Float64Array): PhraseBookFields {
  const phrases = learnPhrases(bytes, starts);
  const { spellings } = phrases;
  // Many phrases were only steps towards longer ones, so those that are used are numbered anew.
  const [used, numbers] = [new SequenceList(), new Int32Array(spellings.size).fill(NO_PHRASE)];
  const codeStarts = new Int32Array(starts.length);
  let codes = new Uint16Array(bytes.length >> 2);
  for (let text = 0, count = 0; text + 1 < starts.length; codeStarts[++text] = count) {
    for (let at = starts[text]; at < starts[text + 1];) {
      const phrase = phrases.longest(bytes, at, starts[text + 1]);
      if (numbers[phrase] === NO_PHRASE) {
        numbers[phrase] = used.size;
        used.add(spellings.at(phrase));
      }
      codes = withRoom(codes, count + 1);
      codes[count++] = numbers[phrase];
      at += spellings.lengthOf(phrase);
    }
  }
  const phraseBytes = new Uint8Array(used.items.length + LONGEST);
  phraseBytes.set(used.items.view());
  return {
    phraseBytes,
    phraseStarts: used.starts.view(),
    codes: codes.subarray(0, codeStarts[starts.length - 1]),
    codeStarts: packInts(codeStarts),
  };
}

export class PhraseBook {
  private readonly fields: PhraseBookFields;
  private readonly phrases: DataView;
  private readonly codeStarts: IntColumn;
  private out = new DataView(new ArrayBuffer(0));

  constructor(fields: PhraseBookFields) {
    const { buffer, byteOffset, length } = fields.phraseBytes;
    this.fields = fields;
    this.phrases = new DataView(buffer, byteOffset, length);
    this.codeStarts = new IntColumn(fields.codeStarts);
  }

  get size(): number {
    return this.codeStarts.length - 1;
  }

  /** The texts from `first` up to `end`, end to end. The view holds until the next call. */
  read(first: number, end: number): Uint8Array {
    const { codes, phraseStarts } = this.fields;
    const [from, to] = [this.codeStarts.at(first), this.codeStarts.at(end)];
    if (this.out.byteLength < LONGEST * (to - from))
      this.out = new DataView(new ArrayBuffer(2 * LONGEST * (to - from)));
    const { phrases, out } = this;
    let length = 0;
    for (let at = from; at < to; at++) {
      const start = phraseStarts[codes[at]];
      // Copying as much as the longest phrase takes is quicker than stopping at this one's end.
      for (let byte = 0; byte < LONGEST; byte += 4)
        out.setInt32(length + byte, phrases.getInt32(start + byte, true), true);
      length += phraseStarts[codes[at] + 1] - start;
    }
    return new Uint8Array(out.buffer, 0, length);
  }
}
