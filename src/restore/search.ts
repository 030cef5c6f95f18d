/**
 * One Viterbi search for both the hidden marks and the variant of each word. A question opens with a word of
 * its own, so that the language model can tell it by its first words; each path remembers whether it is in
 * one, and must end it to match.
 */
import { FloatList, IntList } from '../base/lists.ts';
import { PairIndex } from '../base/pair-index.ts';
import type { NgramModel } from '../lm/ngram-model.ts';
import { SENTENCE_END } from '../text/vocabulary.ts';
import type { Mark, RestoreMapFields } from './fields.ts';

export interface Slot {
  /** At least one. */
  variants: ArrayLike<number>;
  /** No mark may follow. */
  joined: boolean;
}

export interface Restoration {
  word: number;
  mark?: Mark;
}

const NO_MARK = -1;
const STATEMENT = 0;
const QUESTION = 1;
/** The kind of the single path that is left at the end. */
const FINISHED = 2;

export class RestoreSearch {
  private readonly lm: NgramModel;
  private readonly map: RestoreMapFields;
  /** Paths this far behind the best, in natural logarithms, are dropped. */
  private readonly beam: number;
  // A node is the best path to a state and a kind of sentence. Layers choose a word and a mark by turns.
  private readonly scores = new FloatList();
  private readonly states = new IntList();
  private readonly kinds = new IntList();
  private readonly parents = new IntList();
  private readonly labels = new IntList();
  private readonly layer = new PairIndex();
  private layerStart = 0;
  /** For each kind, the score below which a node of the last layer is dropped. */
  private readonly floors = new Float64Array(2);
  private readonly live = new IntList();

  constructor(lm: NgramModel, map: RestoreMapFields, beam: number) {
    this.lm = lm;
    this.map = map;
    this.beam = beam;
  }

  /** The best choice for each of one or more slots. The last takes one of `finals`, where nothing is a bare end. */
  run(slots: readonly Slot[], finals: readonly (Mark | undefined)[]): Restoration[] {
    for (const list of [this.scores, this.states, this.kinds, this.parents, this.labels]) list.length = 0;
    this.layerStart = 0;
    this.layer.clear();
    this.openSentence(0, -1, NO_MARK);
    slots.forEach(({ variants, joined }, at) => {
      this.addWords(variants);
      if (at + 1 < slots.length) this.addMarks(joined ? [] : this.map.marks);
    });
    this.finish(finals);

    const [parents, labels] = [this.parents.items, this.labels.items];
    const choices: Restoration[] = [];
    for (let node = this.layerStart; parents[node] >= 0; node = parents[parents[node]]) {
      const marks = choices.length === 0 ? finals : this.map.marks;
      choices.push({
        word: labels[parents[node]],
        mark: labels[node] === NO_MARK ? undefined : marks[labels[node]],
      });
    }
    return choices.reverse();
  }

  private addWords(variants: ArrayLike<number>): void {
    const { lm } = this;
    // A mark is judged by the word after it, so there is no pruning before that word.
    for (const node of this.nextLayer(Infinity)) {
      for (let at = 0; at < variants.length; at++) {
        const score = this.scores.items[node] + lm.score(this.states.items[node], variants[at]);
        this.offer(lm.state, this.kinds.items[node], score, node, variants[at]);
      }
    }
  }

  private addMarks(marks: readonly Mark[]): void {
    const { lm } = this;
    for (const node of this.nextLayer(this.beam)) {
      const kind = this.kinds.items[node];
      this.offer(this.states.items[node], kind, this.scores.items[node], node, NO_MARK);
      for (let at = 0; at < marks.length; at++) {
        if (marks[at].ending) {
          this.openSentence(this.closeSentence(node, marks[at]) + this.map.continuation, node, at);
        } else {
          const score = this.scoreMark(node, marks[at]);
          this.offer(lm.state, kind, score, node, at);
        }
      }
    }
  }

  private finish(finals: readonly (Mark | undefined)[]): void {
    for (const node of this.nextLayer(Infinity)) {
      for (let at = 0; at < finals.length; at++)
        this.offer(0, FINISHED, this.closeSentence(node, finals[at]), node, at);
    }
  }

  private scoreMark(node: number, { id }: Mark): number {
    return this.scores.items[node] + this.lm.score(this.states.items[node], id);
  }

  private closeSentence(node: number, mark: Mark | undefined): number {
    const { lm } = this;
    if ((mark?.ending === 'question') !== (this.kinds.items[node] === QUESTION)) return -Infinity;
    if (!mark) return this.scores.items[node] + lm.score(this.states.items[node], SENTENCE_END);
    return this.scoreMark(node, mark) + lm.score(lm.state, SENTENCE_END);
  }

  private openSentence(score: number, parent: number, label: number): void {
    const { lm } = this;
    this.offer(lm.startState, STATEMENT, score, parent, label);
    const asking = score + lm.score(lm.startState, this.map.question);
    this.offer(lm.state, QUESTION, asking, parent, label);
  }

  private offer(state: number, kind: number, score: number, parent: number, label: number): void {
    if (score === -Infinity) return;
    const node = this.layerStart + this.layer.add(state, kind);
    if (node === this.scores.length) {
      this.scores.push(score);
      this.states.push(state);
      this.kinds.push(kind);
      this.parents.push(parent);
      this.labels.push(label);
    } else if (score > this.scores.items[node]) {
      this.scores.items[node] = score;
      this.parents.items[node] = parent;
      this.labels.items[node] = label;
    }
  }

  /** Starts a layer, and gives the nodes to extend. Each kind has its own beam, as the end may demand either. */
  private nextLayer(beam: number): Int32Array {
    const { floors, live, layerStart } = this;
    const [scores, kinds] = [this.scores.items, this.kinds.items];
    const end = this.scores.length;
    floors.fill(-Infinity);
    for (let node = layerStart; node < end; node++)
      floors[kinds[node]] = Math.max(floors[kinds[node]], scores[node] - beam);
    live.length = 0;
    for (let node = layerStart; node < end; node++) if (scores[node] >= floors[kinds[node]]) live.push(node);
    this.layerStart = end;
    this.layer.clear();
    return live.view();
  }
}
