import { expect, it } from 'vitest';
import { randomCorpus } from '../../test/support/random-corpus.ts';
import { forRandom, WORDS } from '../../test/support/random-models.ts';
import { range } from '../base/lists.ts';
import { UNKNOWN, Vocabulary } from '../text/vocabulary.ts';
import { estimateNullWord } from './null-word.ts';
import { ENDS_SENTENCE, MAY_BE_DROPPED, wordKinds } from './word-kinds.ts';

it('estimates the null word from unlinked source words', () => {
  const [number, ...plain] = WORDS;
  const kinds = Uint8Array.from(range(number + WORDS.length), (id) =>
    plain.includes(id) ? MAY_BE_DROPPED : 0,
  );
  forRandom(50, (random) => {
    const { pairs, source, target, alignments } = randomCorpus(random, 1 + random.below(6));
    const unlinked = pairs.flatMap((pair) =>
      pair.source.filter((_, at) => !pair.alignments[0].some(([i]) => i === at)),
    );
    const linked = source.items.length - unlinked.length;
    const { probability, scores } = estimateNullWord(source, target, alignments[0], kinds);
    expect(probability).toBe(Math.min(0.5, (unlinked.length + 1) / (linked + 2)));
    expect([scores[number], scores[UNKNOWN]]).toEqual([-Infinity, -Infinity]);
    for (const word of plain) {
      const share = unlinked.filter((other) => other === word).length / Math.max(1, unlinked.length);
      expect(Math.exp(scores[word])).toBeCloseTo(share, 6);
    }
  });
});

it.each([
  [MAY_BE_DROPPED, ['the', "l'", 'は', '的', 'في', ',', '、']],
  [MAY_BE_DROPPED | ENDS_SENTENCE, ['.', '?', '。', '؟']],
  [0, ['25', '٢٥', '二十五', 'A4', '{count}', '%s', 'a@example.org', '$']],
])('gives the kind %i to %j', (kind, words) => {
  const vocabulary = new Vocabulary();
  const ids = words.map((word) => vocabulary.add(word));
  expect(ids.map((id) => wordKinds(vocabulary)[id])).toEqual(words.map(() => kind));
  expect(wordKinds(vocabulary)[UNKNOWN]).toBe(0);
});
