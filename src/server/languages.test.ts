import { expect, it } from 'vitest';
import { coveredIn, modelForPair } from './languages.ts';

it('covers text without spaces by its longest known words', () => {
  const words = new Set(['ホテル', 'ホ', 'は', 'です']);
  expect(coveredIn('ホテルは近いです', (word) => words.has(word))).toBe(6);
});

it('chooses the model whose languages fit best', () => {
  const models = ['zh-Hans', 'zh-Hant', 'pt', 'pt-PT'].map((to) => ({ from: 'en', to }));
  const chosen = ['zh-CN', 'zt', 'ZH-tw', 'pb', 'pt_PT'].map((to) => modelForPair(models, 'en-US', to).to);
  expect(chosen).toEqual(['zh-Hans', 'zh-Hant', 'zh-Hant', 'pt', 'pt-PT']);
  expect(() => modelForPair(models, 'en', 'fr')).toThrow('fr is not supported as a target for en');
});
