import { beforeAll, describe, expect, it } from 'vitest';
import { isPlain, plant } from '../../../../bench/planted.ts';
import { RECIPES, TINY_PAIRS, tinyModel } from '../../../../test/support/tiny-model.ts';
import { Random } from '../../../base/random.ts';
import { Translator } from '../../../index.ts';

const MORE = [
  ['Ha detto "buonasera".', 'He said “good evening”.'],
  ['Ha detto "grazie".', 'He said “thank you”.'],
  ['Parto il 2019-03-07.', 'I leave on 2019-03-07.'],
  ['Parto il 12/10/2020.', 'I leave on 12/10/2020.'],
  ['Parto il 2021-06-30 da Roma.', 'I leave on 2021-06-30 from Rome.'],
  ['Ho 30 anni.', 'I am 30 years old.'],
  ['Lei ha 30 anni.', 'She is 30 years old.'],
  ['Sono le due e mezza.', 'It is 2:30.'],
  ['Alle due e mezza.', 'At 2:30.'],
  ['Sono stanco/a.', 'I am tired.'],
  ['camera o camere', 'room(s)'],
  ['notte o notti', 'night(s)'],
  ['latte 2 l', 'milk'],
  ['Apri!', 'Open!'],
  ['22', '22 years'],
  ['un taxi', 'a taxi'],
  ['ora apri', 'now open'],
];

describe.each(['phrase', 'chart', 'segmented'])('%s', (name) => {
  let translator;
  beforeAll(async () => {
    const folder = await tinyModel(RECIPES[name], { pairs: [...TINY_PAIRS, ...MORE, ...MORE] });
    translator = await Translator.load(folder, { memory: false });
  });

  it('gives planted values, placeholders and pairs of marks whole', () => {
    const random = new Random(1);
    const sentences = TINY_PAIRS.map(([source]) => source).filter(isPlain);
    const faults = sentences.slice(0, 120).flatMap((sentence) => {
      const { source, faultIn } = plant(sentence, random, 'it', 'en');
      const translation = translator.translate(source);
      return faultIn(translation) ? `${faultIn(translation)}: ${source} → ${translation}` : [];
    });
    expect(faults).toEqual([]);
  });

  it.each([
    ['La valigia pesa 3,250 kg.', /3\.250 kg/],
    ['Ho 4.321 valigie.', /4,321/],
    ['Costa 1,5 milioni.', /1\.5 million/],
    ['La camera 2.5 è qui.', /2\.5/],
    ['Ho quarantasette valigie.', /\b47\b/],
    ['Parto il 1984-12-24.', /^I leave on 1984-12-24\.$/],
    ['Ho 57 anni.', /^I am 57 years old\.$/],
    ['Vorrei una camera (doppia) per tre notti.', / \(double\) /],
    ['Ha detto: «Vorrei una camera».', /“\p{Lu}[^“”]* room”/u],
    ['Ha detto "Buonasera. Vorrei una camera." e poi', /“Good evening\. I[^“”]* room\.”/],
    ['La camera (min=-100) è qui.', /=\s?-100/],
    ['Vorrei la camera <b>453</b> 17/43', /<b>453<\/b>/],
    ['Parto il 3 maggio 1980.', /May 3, 1980/],
    ['Parto il 1° gennaio 2000 da Roma.', /January 1, 2000/],
    ['Vorrei 1,5 l di latte.', /1\.5 l\b/],
    ['La camera costa 80 € per notte.', /^(?!.*(?:\p{L}€|€\p{L})).*€/u],
    ['Vorrei una camera(e) per tre notti.', /\p{L}\(\p{L}+\)/u],
    ['camera + notte = valigia', /^room \+ night = \w+$/],
    ['Ha detto <b>Apri</b> a Roma', /<b>Open<\/b>/],
    ['Ha detto "buonasera "a Roma', /“good evening” /i],
    ['Vorrei una %s.bak doppia (*.tex)', / %s\.bak .*\(\*\.tex\)/],
    ['Vorrei una {a}{b}%s doppia', / \{a\}\{b\}%s/],
    ['Vorrei ±5 kg di latte', /±5 kg/],
    ['Vorrei una camera per tre (3) notti', /(?:three|3) \(3\)/],
    ['Vorrei 500 blorghi di latte', /500 blorghi/],
    ['Parto il 31 dicembre da Roma.', /December 31/],
    ['Costa 2 mln.', /2 million/],
    ['Vorrei un TAXI per Roma', /\bTAXI\b/],
    ['Vorrei la camera 5(1)(a) per tre notti', /5\(1\)\(a\)/],
    ['La camera costa 50 €/notte', /(?:€ ?50|50 ?€)\/night/],
    ['[CAMERA]', /^\[room\]$/i],
    ['Vorrei una camera/doccia', /room\/\p{L}/u],
  ])('translates %s to match %s', (source, expected) =>
    expect(translator.translate(source)).toMatch(expected),
  );

  it.each(['Parto il 3 maggio 1980.', 'Costa 1,5 milioni.'])(
    "does not flag the locale's words: %s",
    (source) => {
      const kinds = translator.explain(source).flags.map(({ kind }) => kind);
      expect(kinds.filter((kind) => kind === 'addition' || kind === 'value')).toEqual([]);
    },
  );

  it('brings in no number that the source lacks, in digits or in words', () => {
    const texts = (source) => translator.alternatives(source, 50).map(({ text }) => text);
    expect(texts('Alle 7 e mezza.').filter((text) => /[^\D7]/.test(text))).toEqual([]);
    expect(texts('Alle due e mezza.')).toContain('At 2:30.');
  });

  it.each(['Vorrei una camera doppia; ho tre valigie.', 'Ho tre valigie (camera; doppia notte) a Roma.'])(
    'lets no word cross the semicolon in %s',
    (source) => {
      const wall = source.indexOf(';');
      const [open, close] = source.includes('(')
        ? [source.indexOf('('), source.indexOf(')')]
        : [0, source.length];
      const sides = translator.alternatives(source, 60, { check: false }).map(({ words }) =>
        words
          .flatMap(({ sourceRanges }) => sourceRanges.map(([start]) => start))
          .filter((start) => start >= open && start <= close)
          .map((start) => Math.sign(start - wall)),
      );
      expect(sides.length).toBeGreaterThan(5);
      for (const signs of sides) expect(signs).toEqual(signs.toSorted((a, b) => a - b));
    },
  );

  it.each([
    ['30', 'that training saw'],
    ['8642', 'that is new'],
  ])("lets no correction's phrase bring in %s, a number %s", (number) => {
    translator.setCorrections([
      { source: 'un mucchio', target: number },
      { source: 'una pila', target: 'a stack (' },
    ]);
    const texts = translator
      .alternatives('Ho un mucchio di valigie e una pila.', 20, { check: false })
      .map(({ text }) => text);
    translator.setCorrections([]);
    expect(texts.filter((text) => /[\d(]/.test(text))).toEqual([]);
  });

  it('lets no word come between a number and its sign', () => {
    const texts = translator.alternatives('La camera costa il 22%', 100).map(({ text }) => text);
    expect(texts.filter((text) => !/22 ?%|% ?22/.test(text))).toEqual([]);
  });

  it('keeps each label with its value', () => {
    const texts = translator.alternatives('Camera: %s Notti: 7 Valigia: %d', 100).map(({ text }) => text);
    expect(
      texts.filter((text) => !/^[^%7]*:[^:]*%s.*\p{L} ?:[^:]*7.*\p{L} ?:[^:]*%d[^:]*$/u.test(text)),
    ).toEqual([]);
  });

  it('lets nothing into brackets that run over two sentences', () => {
    const texts = translator
      .alternatives('Vorrei %s camera (doppia. Grazie) per %d', 200)
      .map(({ text }) => text);
    expect(texts.filter((text) => !/%s.*\(.*\).*%d/.test(text))).toEqual([]);
  });

  it("keeps a caller's zone together", () => {
    const source = 'Vorrei una camera doppia per tre notti';
    const zones = [[source.indexOf('doppia'), source.indexOf(' tre')]];
    const lost = (options) =>
      translator.alternatives(source, 100, options).filter(({ words }) => {
        const isIn = ({ sourceRanges }) =>
          sourceRanges.some(([start]) => start >= zones[0][0] && start < zones[0][1]);
        return words
          .slice(words.findIndex(isIn), words.findLastIndex(isIn))
          .some((word) => word.sourceRanges.length > 0 && !isIn(word));
      });
    expect(lost({})).not.toEqual([]);
    expect(lost({ zones })).toEqual([]);
  });
});

describe('from Japanese', async () => {
  const pairs = [
    ['この車は高いです。', 'This car is expensive.'],
    ['この本は百円です。', 'This book is a hundred yen.'],
    ['この車は二百万円です。', 'This car is two million yen.'],
    ['これは二億円です。', 'This is two hundred million yen.'],
    ['3月に来ました。', 'I came in March.'],
    ['3月です。', 'It is March.'],
    ['4月です。', 'It is April.'],
    ['4月に来ました。', 'I came in April.'],
    ['5人が来ました。', 'Five people came.'],
    ['三人が来ました。', 'Three people came.'],
  ];
  const folder = await tinyModel(RECIPES.phrase, { from: 'ja', to: 'en', pairs: [...pairs, ...pairs] });
  const translator = await Translator.load(folder, { memory: false });

  it.each([
    ['この車は350万円です。', /3\.5 million/],
    ['この車は三百万円です。', /3,000,000|3 million/],
    ['10月15日に来ました。', /October 15/],
    ['2020年7月に来ました。', /July 2020/],
    ['6,7月に来ました。', /^\D*June and July\D*$/],
    ['6月3～5日に来ました。', /June 3–5/],
    ['2月30日に来ました。', /February 30/],
    ['6月8642人が来ました。', /^(?=.*\bJune\b)(?=.*\b8642\b)/],
    ['この車は3～5万円です。', /30,000–50,000/],
    ['この車は200～300万円です。', /2–3 million/],
    ['6～8月に来ました。', /^\D*June–August\D*$/],
    ['6、7月に来ました。', /^\D*June and July\D*$/],
    ['これは－8です。', /-8/],
    ['四十七人が来ました。', /\b47\b/],
    ['3月に5人が来ました。', /^(?=.*March)(?=.*(?:five|\b5\b))/i],
    ['１９８０年１２月３日に来ました。', /December 3, 1980/],
  ])('translates %s to match %s', (source, expected) =>
    expect(translator.translate(source)).toMatch(expected),
  );

  it.each(['3年に来ました。', '3人が来ました。'])('lets no month stand for the number in %s', (source) => {
    const texts = translator.alternatives(source, 200, { check: false }).map(({ text }) => text);
    expect(texts.filter((text) => !/3|three/i.test(text))).toEqual([]);
  });

  it('flags a number in kanji that has changed', () => {
    const kinds = (target) => translator.check('四十七人が来ました。', target).map(({ kind }) => kind);
    expect(kinds('Forty people came.')).toContain('value');
    expect(kinds('Forty-seven people came.')).not.toContain('value');
  });
});
