import { FloatList, IntList } from '../../base/lists.ts';
import type { NgramModel } from '../../lm/ngram-model.ts';
import { SENTENCE_END } from '../../text/vocabulary.ts';
import type { Options } from '../options.ts';
import type { Tally } from '../tally.ts';
import { ChartLanguageModel } from './chart-language-model.ts';
import { type Feature, type FeatureFactory, nthName, type Stateful, type Step } from './feature.ts';

const DEPENDS_ON_CONTEXT = -1;

/** Scores each option once without context. In use, only the words that context can reach are scored again. */
class PhraseLanguageModel implements Stateful {
  readonly slots = 1;
  private readonly model: NgramModel;
  private readonly index: number;
  // By option.
  private readonly boundaryEnd = new IntList();
  private readonly innerScore = new FloatList();
  private readonly finalState = new IntList();

  constructor(model: NgramModel, index: number) {
    this.model = model;
    this.index = index;
  }

  estimate({ targets }: Options, option: number, tally: Tally): void {
    const { model, boundaryEnd, innerScore, finalState } = this;
    const end = targets.end(option);
    let state = model.emptyState;
    let boundary = DEPENDS_ON_CONTEXT;
    let total = 0;
    let inner = 0;
    for (let at = targets.start(option); at < end; at++) {
      const word = targets.values[at];
      if (word < 0) {
        state = model.emptyState;
        continue;
      }
      const score = model.score(state, word);
      state = model.state;
      total += score;
      if (boundary !== DEPENDS_ON_CONTEXT) inner += score;
      else if (model.independentLeft) boundary = at + 1;
    }
    // Option ids start again when the options are cleared.
    boundaryEnd.length = innerScore.length = finalState.length = option;
    boundaryEnd.push(boundary === DEPENDS_ON_CONTEXT ? end : boundary);
    innerScore.push(inner);
    finalState.push(boundary === DEPENDS_ON_CONTEXT ? DEPENDS_ON_CONTEXT : state);
    tally.add(this.index, total);
  }

  start({ states, next }: Step, slot: number): void {
    states[next + slot] = this.model.startState;
  }

  apply({ options, option, states, first, next }: Step, slot: number, tally: Tally): void {
    const { model } = this;
    const words = options.targets.values;
    let state = states[first + slot];
    let total = this.innerScore.items[option];
    for (let at = options.targets.start(option), end = this.boundaryEnd.items[option]; at < end; at++) {
      total += model.score(state, words[at]);
      state = model.state;
    }
    const final = this.finalState.items[option];
    states[next + slot] = final === DEPENDS_ON_CONTEXT ? state : final;
    tally.add(this.index, total);
  }

  finish({ states, first }: Step, slot: number, tally: Tally): void {
    tally.add(this.index, this.model.score(states[first + slot], SENTENCE_END));
  }
}

export const languageModels: FeatureFactory = (models, declare) =>
  models.languageModels.map((model, nth): Feature => {
    const index = declare(nthName('lm', nth), 0.11 / models.languageModels.length);
    const phrase = new PhraseLanguageModel(model, index);
    return {
      estimateOption: (options, option, tally) => phrase.estimate(options, option, tally),
      phrase,
      chart: new ChartLanguageModel(model, index),
    };
  });
