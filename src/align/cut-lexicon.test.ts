import { expect, it } from 'vitest';
import { randomWordTable } from '../../test/support/random-corpus.ts';
import { forRandom, WORDS } from '../../test/support/random-models.ts';
import { EMPTY } from '../text/vocabulary.ts';
import { cutLexicon } from './cut-lexicon.ts';
import { Lexicon } from './lexicon.ts';

it('keeps what is likely either way and what the null word gives, and gives the rest the floor', () => {
  forRandom(30, (random) => {
    const fields = randomWordTable(random);
    const [whole, cut] = [new Lexicon(fields), new Lexicon(cutLexicon(fields, 0.6))];
    for (const source of [EMPTY, ...WORDS]) {
      for (const target of [EMPTY, ...WORDS]) {
        const both = [whole.forward(source, target), whole.reverse(source, target)];
        const stays = Math.max(...both) >= 0.6 || source === EMPTY || target === EMPTY;
        const [forward, reverse] = stays ? both : [whole.forward(source, 99), whole.reverse(99, target)];
        expect(Math.abs(Math.log(cut.forward(source, target) / forward))).toBeLessThan(0.15);
        expect(Math.abs(Math.log(cut.reverse(source, target) / reverse))).toBeLessThan(0.15);
      }
    }
  });
});
