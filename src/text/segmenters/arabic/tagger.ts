/**
 * A linear tagger of letters, trained as an averaged perceptron. A word allows only a few sequences of tags,
 * so all of them are scored and the search is exact.
 */
import { hashText, mix } from '../../../base/hash.ts';
import { range } from '../../../base/lists.ts';
import { Random } from '../../../base/random.ts';
import { SequenceList, type Sequences } from '../../../base/sequences.ts';
import type { Counts } from '../counts.ts';
import { type Clitics, possibleClitics, sameClitics } from './clitics.ts';
import { restoreHost } from './host.ts';
import { ARTICLE } from './letters.ts';

// Stored weights depend on these numbers, and on the order of the features below.
const [B_PRE1, B_PRE2, B_WORD, I_WORD, B_SUFFIX, I_SUFFIX] = range(6);
const WEIGHTS = 1 << 18;
const WINDOW = 5;
const LONGEST_NGRAM = 3;

const EPOCHS = 6;
const SEED = 1;

export interface Example {
  word: string;
  clitics: Clitics;
  /** How often it is shown in each epoch. */
  repeats: number;
}

const magnitude = (count: number): number => Math.ceil(Math.log2(count + 1) / 2);

/** Adds one sequence to `list`: the places of the weights that this tagging of the word sums. */
function addFeatures(list: SequenceList, word: string, clitics: Clitics, words: Counts): void {
  const start = clitics.proclitics.length;
  const end = word.length - clitics.pronoun.length;
  let template = 0;
  const add = (context: number, value: number): void => {
    list.items.push(mix(mix(mix(++template, context), value), 0) & (WEIGHTS - 1));
  };
  const letter = (at: number): number => word.charCodeAt(at) || 0;

  // The first letter of the host also sees the host as a whole, and what the corpus has of it.
  const host = restoreHost(word, clitics, words);
  const count = words.of(host);
  const definite = words.of(host.startsWith(ARTICLE) ? host.slice(ARTICLE.length) : ARTICLE + host);
  const joined = words.of(`و${host}`) + words.of(`${host}ه`) + words.of(`${host}ها`);
  const own = magnitude(Math.max(1, words.of(word)));
  const shape = (start > 0 ? 1 : 0) + (end < word.length ? 2 : 0);
  add(0, hashText(host));
  add(mix(start, end), hashText(word));
  for (const context of [shape, hashText(clitics.proclitics.slice(-1)), hashText(`+${clitics.pronoun}`)]) {
    add(context, host.length);
    add(context, hashText(host.slice(0, 2)));
    add(context, hashText(host.slice(-2)));
    add(context, shape > 0 ? Math.max(-2, Math.min(2, magnitude(count) - own)) : 0);
    add(context, mix(shape, shape > 0 && count > 0 ? 1 : 0));
    add(context, magnitude(definite));
    add(context, mix(shape, magnitude(joined)));
    add(context, hashText(host.replace(/[^اويتمنةى]/g, '-')));
  }

  const firstLetterTemplate = template;
  for (let at = 0, previous = -1; at < word.length; at++) {
    let tag = at === end ? B_SUFFIX : I_SUFFIX;
    if (at < end) tag = at === start ? B_WORD : I_WORD;
    if (at < start) tag = at === 0 ? B_PRE1 : B_PRE2;
    template = firstLetterTemplate;
    add(tag, previous);
    for (let offset = -WINDOW; offset <= WINDOW; offset++) add(tag, letter(at + offset));
    for (let length = 1, ahead = letter(at), behind = ahead; length < LONGEST_NGRAM; length++) {
      add(tag, (ahead = mix(ahead, letter(at + length))));
      add(tag, (behind = mix(behind, letter(at - length))));
    }
    previous = tag;
  }
  list.close();
}

/** The best of the sequences from `first` up to `end`; the earliest wins a tie. */
function best(weights: Float32Array, { items, starts }: Sequences, first: number, end: number): number {
  let winner = first;
  let highest = -Infinity;
  for (let tagging = first; tagging < end; tagging++) {
    let score = 0;
    for (let at = starts[tagging]; at < starts[tagging + 1]; at++) score += weights[items[at]];
    if (score > highest) [winner, highest] = [tagging, score];
  }
  return winner;
}

export function tag(weights: Float32Array, word: string, words: Counts): Clitics {
  const choices = possibleClitics(word);
  const list = new SequenceList();
  for (const clitics of choices) addFeatures(list, word, clitics, words);
  return choices[best(weights, list.view(), 0, choices.length)];
}

export function trainTagger(examples: readonly Example[], words: Counts): Float32Array {
  const list = new SequenceList();
  const lessons = examples.flatMap(({ word, clitics, repeats }) => {
    const choices = possibleClitics(word);
    const right = choices.findIndex((choice) => sameClitics(choice, clitics));
    if (choices.length < 2 || right < 0) return [];
    const first = list.size;
    for (const choice of choices) addFeatures(list, word, choice, words);
    return range(repeats).map(() => ({ first, end: list.size, right: first + right }));
  });
  const features = list.view();
  const weights = new Float32Array(WEIGHTS);
  // Each update times the step at which it came, from which the average follows.
  const timed = new Float64Array(WEIGHTS);
  let step = 1;
  const update = (tagging: number, change: number): void => {
    for (let at = features.starts[tagging]; at < features.starts[tagging + 1]; at++) {
      weights[features.items[at]] += change;
      timed[features.items[at]] += change * step;
    }
  };
  const random = new Random(SEED);
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const { first, end, right } of random.shuffle(lessons)) {
      const guess = best(weights, features, first, end);
      if (guess !== right) {
        update(right, 1);
        update(guess, -1);
      }
      step++;
    }
  }
  return weights.map((weight, place) => weight - timed[place] / step);
}
