import { mix } from '../base/hash.ts';
import type { NgramModel } from './ngram-model.ts';

// An entry, in integers. The score is a double.
const STATE = 0;
const WORD = 1;
const NEXT_STATE = 2;
const INDEPENDENT_LEFT = 3;
const SCORE = 4;
const STRIDE = 6;
/** So few entries stay in the processor's own cache. */
const ENTRY_BITS = 13;

/** Scores as the model does, and keeps its latest answers. Chart search asks for the same few again and again. */
export class ScoreCache {
  state = 0;
  independentLeft = true;
  private readonly model: NgramModel;
  private readonly entries = new Int32Array(STRIDE << ENTRY_BITS).fill(-1);
  private readonly scores = new Float64Array(this.entries.buffer);

  constructor(model: NgramModel) {
    this.model = model;
  }

  score(state: number, word: number): number {
    const { entries } = this;
    const at = STRIDE * (mix(state, word) >>> (32 - ENTRY_BITS));
    if (entries[at + STATE] !== state || entries[at + WORD] !== word) this.ask(state, word, at);
    this.state = entries[at + NEXT_STATE];
    this.independentLeft = entries[at + INDEPENDENT_LEFT] === 1;
    return this.scores[(at + SCORE) >> 1];
  }

  private ask(state: number, word: number, at: number): void {
    const { model, entries } = this;
    this.scores[(at + SCORE) >> 1] = model.score(state, word);
    entries[at + STATE] = state;
    entries[at + WORD] = word;
    entries[at + NEXT_STATE] = model.state;
    entries[at + INDEPENDENT_LEFT] = Number(model.independentLeft);
  }
}
