import fc from 'fast-check';
import { expect, it } from 'vitest';
import { learnQuotes } from '../writing/quotes.ts';
import {
  learnNotation,
  notationOf,
  readingsOf,
  readNumber,
  settleNotation,
  writeNumber,
} from './notation.ts';
import { Scales } from './scales.ts';
import { findValues } from './values.ts';
import { WrittenDates } from './written-dates.ts';

const valuesIn = (line) => findValues(line).map(({ kind, range }) => `${kind} ${line.slice(...range)}`);

it.each([
  ['due on 1987-11-05.', ['date 1987-11-05']],
  ['5.11.1987 or 2020-03-04T10:00:00Z', ['date 5.11.1987', 'date 2020-03-04T10:00:00Z']],
  ['call +44 20 7946 0018 or (212) 555-0147', ['code +44 20 7946 0018', 'code (212) 555-0147']],
  ['v2.0.1-rc1 at 10.0.200.100', ['code v2.0.1-rc1', 'code 10.0.200.100']],
  ['9:30–11:45, 1 1/2 cups, 14 250 people', ['range 9:30–11:45', 'fraction 1 1/2', 'amount 14 250']],
  ['if a = b + 1 or 1920x1080', ['formula a = b + 1', 'formula 1920x1080']],
  ['1912 +39 276 3318648', ['code +39 276 3318648']],
  ['(so 70+27=97) and (if x = (y + 1) * 6)', ['formula 70+27=97', 'formula x = (y + 1) * 6']],
  ['give .5 ml (.25 each), not.5 or ...5 or a .7z', ['amount .5', 'amount .25']],
  ['UTF-8-Zeichen', ['code UTF-8']],
  ['電話は03-1234-5678です', ['code 03-1234-5678']],
  ['a well-known 3-day trip on May 3, 2020 for 1.000.000 or 3.14, in 1990 20 times', []],
])('finds the values in %s', (line, expected) => expect(valuesIn(line)).toEqual(expected));

it('reads back what Intl writes, in any notation and digits', () => {
  const locales = fc.constantFrom('en', 'it', 'fr', 'de-CH', 'hi', 'ar-EG', 'fa', 'bn', 'ru');
  fc.assert(
    fc.property(locales, locales, fc.integer({ min: 0, max: 1e10 }), (from, to, thousandths) => {
      const value = String(thousandths / 1000);
      expect(readNumber(Number(value).toLocaleString(from), notationOf(from))).toBe(value);
      expect(readNumber(writeNumber(value, notationOf(to), true), notationOf(to))).toBe(value);
    }),
  );
});

it('reads no number that does not fit its notation, and guesses at none without one', () => {
  expect(['2.5', '1,234,567', '1.2.3'].map((text) => readNumber(text, notationOf('it')))).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
  expect(readingsOf('1.234')).toEqual(['1.234', '1234']);
  expect(['1.234', '2,5'].map((text) => readNumber(text, notationOf('quc')))).toEqual([undefined, '2.5']);
});

it("prefers a corpus's clear notation to Intl's, and is not misled by versions", () => {
  const amounts = ['3,5 q', '12,25 q', '20.000 q'];
  expect(settleNotation(learnNotation(amounts), 'quc')).toEqual({ decimal: ',', group: '.' });
  expect(settleNotation(learnNotation(amounts), 'en')).toEqual({ decimal: ',', group: '.' });
  expect(settleNotation(learnNotation(['3,5 q', '1,2 q', '7,25 q', '20 000 q']), 'ru')?.group).toBe('\u00a0');
  expect(learnNotation(['GIMP 2.8', 'GIMP 2.10', 'Version 1.4', 'GPL 3.0'])).toBeUndefined();
});

it.each([
  ['ja', '300万', 'en', '3 million'],
  ['ja', '1億2500万', 'de', '125 Millionen'],
  ['zh', '3万5千', 'en', '35,000'],
  ['en', '1.25 billion', 'it', '1,25 miliardi'],
  ['es', '4 mil millones', 'ja', '40億'],
  ['it', '2,5 milioni', 'quc', '2500000'],
])('writes %s %s in %s as %s', (from, text, to, expected) => {
  const [source, target] = [from, to].map((language) => new Scales(language, notationOf(language)));
  expect(source.find(`(${text})`).map((number) => target.write(number)[0].spelling)).toEqual([expected]);
});

it.each([
  [['Öffne »%s«', 'Siehe »Hilfe« und »Info«', 'ein "Wort"'], '»«'],
  [['Ouvrir « %s »', "l'eau et « le feu »"], '«»'],
  [['„Ja“, sagte er.'], '„“'],
  [['彼は「はい」と言った。'], '「」'],
  [["it's the boys' room"], undefined],
])('learns the quotation marks of %j', (lines, expected) =>
  expect(learnQuotes(lines)?.[0].join('')).toBe(expected),
);

it.each([
  ['en', 'on March 3rd, 2021.', 'de', '3. März 2021'],
  ['en', 'on 3 March 2021', 'ja', '2021年3月3日'],
  ['es', 'el 9 de julio de 1816', 'en-GB', '9 July 1816'],
  ['ru', '12 апреля 1961 года', 'fr', '12 avril 1961'],
  ['zh', '在11月', 'en', 'November'],
  ['ko', '2월 29일에', 'it', '29 febbraio'],
  ['it', 'il 32 aprile 2020', 'en', undefined],
  ['ja', '旧暦2月30日', 'en', 'February 30'],
  ['it', 'dal 3-5 maggio 2020', 'en', 'May 3–5, 2020'],
  ['ja', '𝟏12月と7月', 'en', 'July'],
  ['ja', '3ヶ月', 'en', undefined],
  ['en', 'May 3, 2021', 'quc', undefined],
])('reads a date in %s: %s', (from, line, to, expected) => {
  const [date] = new WrittenDates(from).find(line);
  expect(date && new WrittenDates(to).write(date)).toBe(expected);
});
