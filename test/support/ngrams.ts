/** Slow and obvious n-gram models. A model is a Map from ids joined by spaces to natural logarithms. */
import fc from 'fast-check';
import { FIRST_WORD, SENTENCE_END, SENTENCE_START, UNKNOWN } from '../../src/text/vocabulary.ts';

export function backoffScore(ngrams, history, word) {
  const known = (id) => (ngrams.has(`${id}`) ? id : UNKNOWN);
  const context = history.map(known);
  const entry = ngrams.get([...context, known(word)].join(' '));
  if (entry) return entry.logProbability;
  return (ngrams.get(context.join(' '))?.backoff ?? 0) + backoffScore(ngrams, context.slice(1), word);
}

/** Chen and Goodman's formulas, term by term: a function from a history and a word to a probability. */
export function slowKneserNey(sentences, order) {
  const texts = sentences.map((words) => [SENTENCE_START, ...words, SENTENCE_END]);
  const vocabulary = [...new Set([UNKNOWN, SENTENCE_END, ...sentences.flat()])];
  const frequencies = new Map();
  for (const text of texts) {
    for (let end = 2; end <= text.length; end++) {
      for (let start = Math.max(0, end - order); start < end; start++) {
        const key = text.slice(start, end).join(' ');
        frequencies.set(key, (frequencies.get(key) ?? 0) + 1);
      }
    }
  }
  const count = (ngram) =>
    ngram.length === order || ngram[0] === SENTENCE_START
      ? (frequencies.get(ngram.join(' ')) ?? 0)
      : [SENTENCE_START, ...vocabulary].filter((left) => frequencies.has([left, ...ngram].join(' '))).length;
  const all = [...frequencies.keys()].map((key) => key.split(' ').map(Number));
  const discounts = Array.from({ length: order }, (_, shorter) => {
    const counts = all.filter((ngram) => ngram.length === shorter + 1).map(count);
    const [n1, n2, n3, n4] = [1, 2, 3, 4].map((times) => counts.filter((found) => found === times).length);
    const y = n1 / (n1 + 2 * n2);
    const estimates = [1 - (2 * y * n2) / n1, 2 - (3 * y * n3) / n2, 3 - (4 * y * n4) / n3];
    return n1 && n2 && n3 && Math.min(...estimates) > 1e-9 ? [0, ...estimates] : [0, 0.5, 1, 1.5];
  });
  const probability = (context, word) => {
    const lower = context.length > 0 ? probability(context.slice(1), word) : 1 / vocabulary.length;
    const discount = (found) => discounts[context.length][Math.min(found, 3)];
    const counts = vocabulary.map((next) => count([...context, next]));
    const total = counts.reduce((a, b) => a + b);
    if (total === 0) return lower;
    const own = counts[vocabulary.indexOf(word)];
    return (own - discount(own) + lower * counts.map(discount).reduce((a, b) => a + b)) / total;
  };
  const known = (id) => (id === SENTENCE_START || vocabulary.includes(id) ? id : UNKNOWN);
  return (history, word) =>
    probability(history.slice(Math.max(0, history.length - order + 1)).map(known), known(word));
}

/** Ids among the first `size` words, the lower ones commoner. */
export const anyWord = (size) =>
  fc.tuple(fc.nat(size - 1), fc.nat(size - 1)).map((pair) => FIRST_WORD + Math.min(...pair));

/** What the model reports at each word. */
export function walk(model, state, words) {
  return words.map((word) => {
    const score = model.score(state, word);
    state = model.state;
    return { score, state, independentLeft: model.independentLeft };
  });
}
