import { expect, test } from 'vitest';
import { train, Translator } from '#internal/index';
import { scratch } from './support/files.ts';

// Model-written.
const NOUNS = Object.entries({
  setting: 'Einstellung',
  file: 'Datei',
  list: 'Liste',
  window: 'Fenster',
  colour: 'Farbe',
  image: 'Bild',
  Zorp: 'Zorp',
});
const COMPOUNDS = 'Einstellungsliste Einstellungsfenster Bilddatei Farbdatei Farbliste'.split(' ');
const VERBS = Object.entries({ See: 'Siehe', Take: 'Nimm', Find: 'Suche' });
const PAIRS = VERBS.flatMap(([verb, german]) => [
  `${verb}.\t${german}.`,
  ...NOUNS.map(([noun, translation]) => `${verb} ${noun}.\t${german} ${translation}.`),
  ...COMPOUNDS.map((compound, at) => `${verb} thing${'s'.repeat(at)}.\t${german} ${compound}.`),
]);
const path = scratch({ 'train.tsv': `${PAIRS.join('\n')}\n` });

test('two nouns are closed up as the corpus closes others', async () => {
  const recipe = { extends: 'baseline', tuning: { rounds: 0 } };
  await train({ corpus: path('train.tsv'), from: 'en', to: 'de', recipe, out: path('model'), threads: 1 });
  const translator = await Translator.load(path('model'), { memory: false });
  const translate = (nouns) => translator.translate(`See ${nouns}.`).slice('Siehe '.length, -1);
  expect(['colour list', 'setting file', 'Zorp file', 'setting image'].map(translate)).toEqual([
    'Farbliste',
    'Einstellungsdatei',
    'Zorp Datei',
    'Einstellung Bild',
  ]);
  translator.setGlossary([{ source: 'file', target: 'Datei' }]);
  expect(translate('setting file')).toContain('Datei');
});
