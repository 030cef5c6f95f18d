import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scratch } from '../../test/support/files.ts';
import { VERSION } from '../base/version.ts';
import { bundledRecipes, loadRecipe } from '../store/recipe-file.ts';

const facts = { from: 'it', to: 'en' };

test("the version is the package's", () => {
  expect(VERSION).toBe(JSON.parse(readFileSync('package.json', 'utf8')).version);
});

test('every bundled recipe is valid and described', () => {
  expect(bundledRecipes().sort()).toEqual(['baseline', 'best', 'default', 'irst', 'lig', 'ntt']);
  const descriptions = bundledRecipes().map((name) => loadRecipe(name).resolve(facts).description);
  expect(new Set(descriptions).size).toBe(6);
});

test.each([
  ['it', 0],
  ['ar-EG', 4],
  ['zh_TW', 6],
  ['JA', 8],
])('irst lets %s leave %i vacancies', (from, limit) => {
  expect(loadRecipe('irst').resolve({ from, to: 'en' }).search).toMatchObject({
    maxVacancies: limit,
    maxVacancyDistance: limit,
  });
});

test('default takes apart raw words, and leaves given tokens alone', () => {
  const resolve = (more) => loadRecipe('default').resolve({ from: 'tr', to: 'en', ...more });
  expect(resolve({})).toMatchObject({
    segmentation: { segmenters: [{ type: 'affixes' }] },
    similarWords: true,
  });
  expect(resolve({ pretokenized: true })).toMatchObject({ segmentation: null, similarWords: false });
});

test('a recipe changes only what it names, and its own keys beat inherited overrides', () => {
  const inherited = loadRecipe({ extends: 'baseline', search: { beam: 7 } });
  expect(inherited.resolve({ ...facts, reordering: 0.4 }).search).toMatchObject({
    beam: 7,
    distortionLimit: 12,
  });
  expect(inherited.resolve({ ...facts, reordering: 0.1 }).search).toMatchObject({
    beam: 7,
    distortionLimit: 6,
  });
  const own = loadRecipe({ extends: 'baseline', search: { distortionLimit: 3 } });
  expect(own.resolve({ ...facts, reordering: 0.4 }).search.distortionLimit).toBe(3);
});

test.each([
  [{ features: ['rules', 'magic'] }, /features\[1\].*"magic"/],
  [{ rerank: { features: ['ibm9'] } }, /rerank\.features\[0\].*"ibm9"/],
  [{ lm: { order: 0 } }, /lm\.order/],
  [{ search: { maxVacancies: -1 } }, /search\.maxVacancies/],
  [{ serach: {} }, /serach/],
  [{ rules: { type: 'hierarchical' } }, /search\.type: hierarchical rules need chart search/],
  [{ search: { type: 'chart' } }, /features: only phrase search has distortion, reordering/],
  [{ overrides: [{ when: { from: ['fi'] }, set: { tuning: { rounds: 0.5 } } }] }, /tuning\.rounds/],
])('%j is refused by its key', (change, message) => {
  expect(() => loadRecipe({ extends: 'baseline', ...change })).toThrow(message);
});

test('a file that extends itself, is not JSON or is missing gets a message', () => {
  const path = scratch({
    'loop.json': '{"extends": "loop.json"}',
    'bad.json': '{\n"extends": "baseline",\n]',
  });
  expect(() => loadRecipe(path('loop.json'))).toThrow(/extends itself/);
  expect(() => loadRecipe(path('bad.json'))).toThrow(/line 3: not valid JSON/);
  expect(() => loadRecipe('nope')).toThrow(/no recipe nope.*baseline/);
});
