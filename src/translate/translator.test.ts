import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { RECIPES, tinyModel } from '../../test/support/tiny-model.ts';
import { Translator, UserError } from '../index.ts';
import { chain } from '../lattice/graph.ts';

const flatten = (phrases) => phrases.flatMap((phrase) => [phrase, ...flatten(phrase.children)]);
const origins = ({ phrases }) => flatten(phrases).map(({ origin }) => origin);
const linked = ({ text, source, words }) =>
  words.map(({ range, sourceRanges }) => [
    text.slice(...range),
    ...sourceRanges.map((from) => source.slice(...from)),
  ]);
const LINE = 'Vorrei una camera doppia per tre notti.';

describe.each(Object.keys(RECIPES))('%s', (name) => {
  let folder, translator;
  beforeAll(async () => {
    folder = await tinyModel(RECIPES[name]);
    translator = await Translator.load(folder);
  });

  it('links words to their sources, and is unsure of copies', () => {
    const translation = translator.explain('Vorrei una camera con xilofono.');
    expect(linked(translation)).toEqual(
      expect.arrayContaining([expect.arrayContaining(['room', 'camera']), ['xilofono', 'xilofono']]),
    );
    const of = (word) =>
      translation.words.find(({ range }) => translation.text.slice(...range) === word).confidence;
    expect(of('xilofono')).toBeLessThan(0.2);
    expect(of('room')).toBeGreaterThan(0.4);
    expect(translation.confidence).toBeLessThan(translator.explain('Vorrei una camera.').confidence);
  });

  it('gives each placeholder, number and kept range once, as one word', () => {
    const kept = [
      '%s',
      '%S',
      '%d',
      '{Name}',
      '{{a.b}}',
      '--dry-run',
      'https://Example.org/A',
      '7',
      '12:30',
      '\ufffc',
      'Camera!',
    ];
    const plain = ['impossibile', 'aprire', 'errore grave', 'binario', 'la', 'camera', 'vorrei', ',', '.'];
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...kept, ...plain), { minLength: 1, maxLength: 8 }), (parts) => {
        const line = parts.join(' ');
        const keep = Array.from(line.matchAll(/\ufffc|Camera!/g), (match) => [
          match.index,
          match.index + match[0].length,
        ]);
        for (const translation of translator.alternatives(line, 3, { keep })) {
          const found = linked(translation).filter(([word]) => kept.includes(word));
          expect(found.sort()).toEqual(
            parts
              .filter((part) => kept.includes(part))
              .map((part) => [part, part])
              .sort(),
          );
        }
      }),
      { numRuns: 40 },
    );
  });

  it('uses what it learnt around a placeholder, and the way the corpus writes a number', () => {
    const { text, phrases } = translator.explain('oggi impossibile aprire %s');
    expect(text).toMatch(/cannot open %s/i);
    expect(flatten(phrases).find(({ source }) => source.includes('%s')).occurrences).toBeGreaterThan(0);
    expect(translator.translate('la camera costa 1.000 euro')).toContain('1,000');
  });

  it('forces the longest term, in any case that fits it', async () => {
    const glossary = [
      { source: 'camera', target: 'chamber' },
      { source: 'Camera doppia', target: 'Twin-Bed SUITE' },
      { source: 'Mare', target: 'Mare' },
    ];
    const own = await Translator.load(folder, { glossary });
    for (const translation of own.alternatives(LINE, 5)) {
      expect(linked(translation)).toContainEqual(['Twin-Bed SUITE', 'camera doppia']);
      expect(translation.text).not.toContain('chamber');
      expect(origins(translation)).toContain('glossary');
    }
    expect(own.translate('Vorrei una CAMERA sul Mare.')).toMatch(/chamber.*Mare/);
    expect(own.translate('Vorrei una camera con vista sul mare.')).toMatch(/chamber.*sea/);
    expect(own.translate('Quanto costa una camera singola?')).toContain('chamber');
    own.setGlossary([{ source: 'camera doppia', target: 'room with a view' }]);
    const lattice = [...chain(['una', 'camera', 'doppia']), { from: 2, to: 3, label: 'singola', score: -4 }];
    expect(own.explain(lattice)).toMatchObject({
      source: 'una camera doppia',
      text: expect.stringContaining('room with a view'),
    });
    own.setGlossary([]);
    expect(own.translate(LINE)).toBe(translator.translate(LINE));
  });

  it('gives a stored segment its most frequent translation, as it was written', async () => {
    const stored = 'Hello,   friend!';
    expect(translator.translate(' Salve,  amico! ')).toBe(` ${stored} `);
    expect(translator.translate(chain(['Salve,', 'amico!']))).toBe(stored);
    const [first, ...others] = translator.alternatives('Salve, amico!', 3);
    expect(first).toMatchObject({
      confidence: 1,
      phrases: [{ origin: 'memory', source: 'Salve, amico!', target: stored }],
    });
    expect(others.flatMap(origins)).not.toContain('memory');
    expect(others).toHaveLength(2);
    expect(translator.translate(`${LINE} Salve, amico! ${LINE}`)).toBe(
      [translator.translate(LINE), stored, translator.translate(LINE)].join(' '),
    );
    expect(linked(translator.explain('impossibile aprire %s'))).toContainEqual(['%s', '%s']);
    expect(translator.translate('Salve, amico!', { keep: [[7, 12]] })).toContain('amico');
    expect(
      origins((await Translator.load(folder, { memory: false })).explain('Salve, amico!')),
    ).not.toContain('memory');
  });

  it('carries a correction over to new sentences, and forgets it without a trace', async () => {
    const own = await Translator.load(folder);
    const line = 'Vorrei una camera senza zanzare.';
    const before = own.explain(line);
    own.learn({ source: 'Avete una camera con zanzare?', target: 'Do you have a room with gnats?' });
    own.learn({ source: 'Avete una camera con zanzare?', target: 'Do you have a room with mosquitoes?' });
    own.learn({ source: 'camera doppia', target: 'twin suite' });
    expect(own.translate('Avete una camera con zanzare?')).toBe('Do you have a room with mosquitoes?');
    expect(own.translate(LINE)).toContain('twin suite');
    own.learn({ source: 'Due\nrighe', target: 'Two\r\nlines' });
    expect(own.translate('Due righe')).toBe('Two lines');
    const after = own.alternatives(line, 5);
    expect(after[0].text).toContain('mosquitoes');
    expect(origins(after[0])).toContain('correction');
    for (const { score, features, text } of after) {
      expect(text).not.toContain('gnats');
      expect(
        Object.entries(features).reduce((total, [key, value]) => total + value * own.weights[key], 0),
      ).toBeCloseTo(score, 6);
    }
    own.setCorrections([]);
    expect(own.explain(line)).toEqual(before);
  });

  it('goes on from a prefix', () => {
    const best = translator.translate(LINE);
    expect(translator.complete(LINE, '')).toBe(best);
    expect(translator.complete(LINE, best.slice(0, 9))).toBe(best);
    expect(translator.complete(LINE, 'We would like a dou')).toMatch(
      /^We would like a double room .*three nights?\.$/,
    );
    expect(translator.complete(LINE, 'I would love a ')).toMatch(/^I would love a double room/);
    expect(translator.complete(LINE, 'I would love a double room,')).toMatch(
      /^I would love a double room, \w.*night/,
    );
    expect(translator.complete('Vorrei una camera per {Name}.', 'We would like')).toContain('{Name}');
  });

  it('finishes a word that the search lacks, repeats none, and adds nothing to a finished sentence', () => {
    expect(translator.complete('Vorrei una camera.', 'I would like a comfo')).toMatch(
      /^I would like a comfortable\b/,
    );
    expect(translator.complete('Il letto è comodo.', 'Comfortable is the ')).not.toMatch(/ comfortable/);
    expect(translator.complete('Il letto è comodo.', 'What a snug bed.')).toBe('What a snug bed.');
  });

  it.each(['We would li', 'One two three four five ', 'A {b} room '])(
    'keeps every placeholder after "%s"',
    (prefix) => {
      const completed = translator.complete('camera {a} {b} {c}', prefix);
      expect(completed.match(/\{.\}/g).sort()).toEqual(['{a}', '{b}', '{c}']);
    },
  );

  it('offers choices for a stretch, and the pairs behind a phrase', () => {
    const choices = translator.choices(LINE, [11, 17], 3);
    expect(choices.map(({ text }) => text)).toContain('room');
    expect(choices.map(({ probability }) => probability)).toEqual(
      choices.map(({ probability }) => probability).sort((a, b) => b - a),
    );
    expect(translator.choices(LINE, [7, 38], 2)[0].text).toMatch(/^a double room/);
    expect(
      translator.examples({ source: 'Aprire', target: 'open %s' }, 5).map(({ target }) => target),
    ).toEqual(['cannot open %s', 'cannot open %s now']);
    expect(translator.examples('camera', 2)).toHaveLength(2);
    expect(translator.examples('amer')).toEqual([]);
  });

  it('refuses ranges outside the text, and half a pair', () => {
    expect(() => translator.explain('ciao', { keep: [[2, 9]] })).toThrow(UserError);
    expect(() => translator.learn({ source: 'ciao', target: ' ' })).toThrow(UserError);
    expect(() => translator.setGlossary([{ source: '', target: 'x' }])).toThrow('entry 1');
  });
});

it.each([
  [
    'ar',
    'lig',
    [
      'قرأت الكتاب\tI read the book',
      'قرأت وكتاب\tI read and a book',
      'كتاب\ta book',
      'قلم وكتاب\ta pen and a book',
    ],
    'كتاب',
    'قلم وكتاب وقلم',
  ],
  [
    'zh',
    'lig',
    ['我喜欢北京大学\tI like Peking University', '我喜欢书\tI like books'],
    '北京大学图书',
    '我喜欢北京大学图书。',
  ],
])('finds a term in %s however the words are cut', async (from, recipe, rows, source, line) => {
  const folder = await tinyModel({ extends: recipe }, { from, pairs: rows.map((row) => row.split('\t')) });
  const translator = await Translator.load(folder, { glossary: [{ source, target: 'Tome' }] });
  for (const translation of translator.alternatives(line, 5))
    expect(linked(translation)).toContainEqual(['Tome', source]);
});
