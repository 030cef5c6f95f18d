/** Reads the n-grams back out of a packed model. */
import {
  CODE_SHIFT,
  floatCells,
  IS_STATE,
  type NgramModelFields,
  NO_WORD,
  ROOT,
  SINGLE_NEXT,
  SINGLE_PROBABILITY,
  SLOT_CELLS,
  SLOT_NEXT,
  SLOT_PROBABILITY,
  TABLE_BACKOFF,
  TABLE_SLOTS,
  WORD_MASK,
} from './layout.ts';

export interface Ngram {
  words: number[];
  logProbability: number;
  backoff: number;
}

interface Arc {
  word: number;
  logProbability: number;
  /** The state of the arc's own n-gram, if it is one. */
  state: number | undefined;
}

/** The n-grams of one length, in the order of their word ids. */
export function* listNgrams({ cells, codedBackoffs }: NgramModelFields, length: number): Generator<Ngram> {
  const floats = floatCells(cells);
  const arcAt = (head: number, probability: number, next: number): Arc => ({
    word: cells[head] & WORD_MASK,
    logProbability: floats[probability],
    state: cells[head] & IS_STATE ? next : undefined,
  });
  const arcsOf = (state: number): Arc[] => {
    if (cells[state] >>> CODE_SHIFT !== 0)
      return [arcAt(state, state + SINGLE_PROBABILITY, state + SINGLE_NEXT)];
    const arcs: Arc[] = [];
    for (let index = 0; index < cells[state]; index++) {
      const slot = state + TABLE_SLOTS + SLOT_CELLS * index;
      if (cells[slot] !== NO_WORD) arcs.push(arcAt(slot, slot + SLOT_PROBABILITY, cells[slot + SLOT_NEXT]));
    }
    return arcs.sort((a, b) => b.word - a.word);
  };
  const backoffOf = (state: number): number => {
    const code = cells[state] >>> CODE_SHIFT;
    return code === 0 ? floats[state + TABLE_BACKOFF] : codedBackoffs[code];
  };

  const words: number[] = [];
  // For each word of the n-gram, the arcs still to be taken, last first.
  const pending = [arcsOf(ROOT)];
  while (pending.length > 0) {
    const arc = pending[pending.length - 1].pop();
    if (!arc) {
      pending.pop();
      continue;
    }
    const { word, logProbability, state } = arc;
    words[pending.length - 1] = word;
    if (pending.length === length) {
      yield { words: words.slice(), logProbability, backoff: state === undefined ? 0 : backoffOf(state) };
    } else if (state !== undefined) {
      pending.push(arcsOf(state));
    }
  }
}
