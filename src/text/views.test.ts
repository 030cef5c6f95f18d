import { expect, it } from 'vitest';
import { VIEWS } from './views.ts';

it.each([
  ['prefix', 'ja', 'トランジスタ', 'トランジ+'],
  ['prefix', 'ja', '𠮷𠮷𠮷𠮷', '𠮷𠮷𠮷𠮷'],
  ['lower', 'tr', 'IŞIK', 'ışık'],
  ['latin', 'en', 'Transistors', 'transistors'],
  ['latin', 'ja', 'トランジスタ', 'toranjisuta'],
  ['latin', 'ja', 'ﾌｧｲﾙ', 'fairu'],
  ['latin', 'ja', '東京', 'toukyou'],
])('%s in %s reads %s as %s', async (name, language, word, viewed) => {
  expect((await VIEWS[name](language))(word)).toBe(viewed);
});
