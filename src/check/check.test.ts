import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { checkTranslation } from './index.ts';
import { checkSegments } from './segments.ts';
import { TermList } from './terms/term-list.ts';

const check = (source, target, languages = 'en de', more = {}) => {
  const [from, to] = languages.split(' ');
  return checkTranslation(source, target, { from, to, ...more });
};
const said = (...args) =>
  check(...args)
    .map(({ kind, message }) => `${kind}: ${message}`)
    .join('; ');

describe('values', () => {
  it.each([
    ['It weighs 1,250.5 kg', 'Es wiegt 1.250,5 kg', 'en de'],
    ['There are 82,801 people', 'Il y a 82 801 personnes', 'en fr'],
    ['Delete 3 files', 'Drei Dateien löschen', 'en de'],
    ['After 23 days', 'Nach dreiundzwanzig Tagen', 'en de'],
    ['After 2 days', 'После двух дней', 'en ru'],
    ['Ho ventitré anni', 'I am 23', 'it en'],
    ['Ho ventitré anni', 'I am twenty-three', 'it en'],
    ['Pick a file', 'ファイルを1つ選ぶ', 'en ja'],
    ['この車は200万円です', 'This car costs 2 million yen', 'ja en'],
    ['この車は200万円です', 'This car costs two million yen', 'ja en'],
    ['It costs 2.5 million', 'Es kostet 2,5 Mio.', 'en de'],
    ['不超一千日元', 'At most 1,000 yen', 'zh en'],
    ['Page 12', 'पृष्ठ १२', 'en hi'],
    ['Due on 09/02/2021', 'Fällig am 02.09.2021', 'en de'],
    ['Due on 2021-03-04', 'Fällig am 4. März 2021', 'en de'],
    ['Due on March 4, 2021', '2021年3月4日まで', 'en ja'],
    ['令和5年3月1日まで', 'By March 1, 2023', 'ja en'],
    ['令和5年に来た', 'He came in Reiwa 5', 'ja en'],
    ['平成三年に来た', 'He came in 1991', 'ja en'],
    ['平成三年に来た', 'He came in the third year of Heisei', 'ja en'],
    ['昭和元年（1926年）に来た', 'He came in 1926', 'ja en'],
    ['1893年（明治26年）に来た', 'He came in 1893 (Meiji 26)', 'ja en'],
    ['He came in 2023', '令和5年に来た', 'en ja'],
    ['3～5万人が来た', '30,000–50,000 people came', 'ja en'],
    ['3 to 5 million came', 'Es kamen 3–5 Millionen', 'en de'],
    ['有3到5万人', 'There are 30,000–50,000 people', 'zh en'],
    ['3至5月休息', 'Closed from March to May', 'zh en'],
    ['走了3千米', 'We walked 3 km', 'zh en'],
    ['3～5月は休みです', 'Closed from March to May', 'ja en'],
    ['Sono arrivato il 25/02/2021', 'I came on 25/02/2021', 'it en'],
    ['Come at 7:30 p.m.', 'Komm um 19.30 Uhr', 'en de'],
    ['Needs version 2.5 or 3.1.4', 'Braucht Version 2.5 oder 3.1.4', 'en de'],
    ['3,4月很忙', 'March and April are busy', 'zh en'],
    ['3点半见', 'See you at 3:30', 'zh en'],
    ['3点半见', 'See you at half past three', 'zh en'],
    ['三点半见', 'See you at 3:30', 'zh en'],
    ['See you at 3:30', '3点半见', 'en zh'],
    ['百分之二十', '20%', 'zh en'],
    ['百分之二十', 'twenty percent', 'zh en'],
    ['Up 20%', '涨了百分之二十', 'en zh'],
    ['百分之三点五', '3,5 %', 'zh de'],
    ['有三万五', 'There are 35,000', 'zh en'],
    ['3割上がった', 'Up 30%', 'ja en'],
    ['It took 2.5 hours', '2時間半かかった', 'en ja'],
    ['It made $5m', 'Es brachte $5m', 'en de'],
    ['It made $5m', 'Es brachte 5 Mio. $', 'en de'],
    ['1万5～6千円', '15,000–16,000 yen', 'ja en'],
    ['一九八五年三月二十一日', 'March 21, 1985', 'zh en'],
    ['五月三日に', 'On May 3', 'ja en'],
    ['Take 3 of them', 'Thatha ezintathu', 'en zu'],
  ])('lets %s be %s', (source, target, languages) => expect(said(source, target, languages)).toBe(''));

  it.each([
    ['Delete 5 files', '6 Dateien löschen', 'en de', 'The number 5 has become 6'],
    ['令和5年に来た', 'He came in 2022', 'ja en', 'The number 令和5年 has become 2022'],
    ['8年かかった', 'It took until August', 'ja en', 'The number 8 is missing'],
    ['等了3个月', 'I waited for March', 'zh en', 'The number 3 is missing'],
    ['Take 5', 'Thatha 6', 'xx zu', 'The number 5 has become 6'],
    ['Delete 3 files', 'Dateien löschen', 'en de', 'The number 3 is missing'],
    ['Delete 3 files', 'Vier Dateien löschen', 'en de', 'The number 3 is missing'],
    ['Delete the files', '40 Dateien löschen', 'en de', 'The number 40 is not in the source'],
    ['Use 0 for no limit', '2 heißt keine Grenze', 'en de', 'The number 2 is not in the source'],
    [
      'Il pacco pesa 2,500 kg',
      'The parcel weighs 2,500 kg',
      'it en',
      'The number 2,500 was copied, but has another value',
    ],
    ['Come at 7:15', 'Komm um 15:07', 'en de', 'The number 7:15 has become 15:07'],
    ['Ho 1.000 libri', 'I have no book, not a one', 'it en', 'The number 1.000 is missing'],
    ['It is 2.5 wide', 'Es ist 25 breit', 'en de', 'The number 2.5 has become 25'],
    ['It is 1.234 wide', 'Es ist 1.234 breit', 'src tgt', 'may mark thousands or decimals'],
    ['Sono arrivato il 09/02/2021', 'I came on 09/02/2021', 'it en', 'The date 09/02/2021 was copied'],
    ['Entro il 1991-08-02', 'By 1991-02-08', 'it en', 'The date 1991-08-02 has become 1991-02-08'],
    ['Chiama 06 5088 5401', 'Call 06 5401 5088', 'it en', 'The value 06 5088 5401 has become 06 5401 5088'],
    ['Ho ventitré anni', 'I am twenty', 'it en', 'The number 23 ("ventitré") is missing'],
    ['この車は200万円です', 'This car costs two hundred million yen', 'ja en', 'The number 200万 is missing'],
    ['It costs 3 billion', 'Es kostet 3 Billionen', 'en de', 'The number 3 billion has become 3 Billionen'],
    ['دفع خمسة وعشرين دولارا', 'He paid five dollars', 'ar en', 'The number 25'],
    ['Costa 2 mld', 'It costs 2 million', 'it en', 'The number 2 mld has become 2 million'],
    ['Set it to -40', 'Auf 40 setzen', 'en de', 'The number -40 has lost its minus'],
  ])('flags %s as %s', (source, target, languages, message) => {
    expect(check(source, target, languages)).toMatchObject([
      { kind: 'value', message: expect.stringContaining(message) },
    ]);
  });

  it('finds any changed digit, and no fault in a number that Intl writes for each language', () => {
    const language = fc.constantFrom('en', 'de', 'fr', 'ru', 'hi', 'ar-EG', 'de-CH');
    fc.assert(
      fc.property(
        fc.integer({ min: 1300, max: 1e10 }),
        fc.integer({ min: 1, max: 9 }),
        language,
        language,
        (cents, step, from, to) => {
          const write = (value, locale) => (value / 100).toLocaleString(locale);
          const kinds = (value) =>
            check(`xx ${write(cents, from)}`, `yy ${write(value, to)}`, `${from} ${to}`).map(
              ({ kind }) => kind,
            );
          expect([kinds(cents), kinds(cents + 100 * step)]).toEqual([[], ['value']]);
        },
      ),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe('placeholders', () => {
  const under = (format, source, target, more = {}) =>
    said(source, target, 'en de', { syntax: { formats: format ? [format] : [] }, ...more });

  it.each([
    ['c', 'Copy %s to %d', 'Nach %2$d kopieren: %1$s', ''],
    ['', 'Copy %s to %d', 'Nach %2$d kopieren: %1$s', ''],
    ['c', 'Width %-10s', 'Breite %-14s', ''],
    ['c', 'Copy %s to %d', 'Nach %d kopieren: %s', 'come as %d %s, but are filled in as %s %d'],
    ['', 'Copy %s to %d', 'Nach %d kopieren', 'The placeholder %s is missing'],
    ['c', 'Open %s', '%s %s öffnen', 'The placeholder %s comes more often'],
    ['c', 'Open %s', '%d öffnen', 'The placeholder %s has become %d'],
    ['c', 'Copy %s to %s', 'Nach %2$s kopieren: %s', 'Some placeholders are numbered'],
    ['c', 'Done: %d%%', 'Fertig: %d %', 'A lone % makes the c format invalid'],
    ['python', 'Hello %(name)s', 'Hallo %(Name)s', '%(name)s has become %(Name)s'],
    ['python-brace', 'From {a} to {b}', 'Nach {b} von {a}', ''],
    ['', 'Size: %1x%2', 'Größe: %1 × %2', ''],
    ['qt', 'Size: %1x%2', 'Größe: %1 × %2', ''],
    ['qt', 'From %1 to %2', 'Von %1 nach %1', '%2 has become %1'],
    ['sh', 'Set $HOME', '${HOME} setzen', ''],
    ['', 'See <a href="%s">this</a>', 'Siehe <a href="">dies</a>', '%s is missing'],
    ['', 'Today, %b %e at %l:%M %p', 'Heute, %e. %b um %H:%M', ''],
    ['', 'On %b %d, %Y', 'Am %B %Y', 'The placeholder %d is missing'],
    ['kde', 'In %1', 'Im %1|/|$[replace %1 a b]', ''],
    ['', 'It is 100% sure', 'Es ist zu 100 % sicher', ''],
    [
      '',
      '{n, plural, one {# file} other {# files}}',
      '{n, plural, one {# Datei} few {# Dateien} other {# Dateien}}',
      '',
    ],
    [
      '',
      '{n, plural, one {# file} other {# files}}',
      '{m, plural, one {# Datei} other {# Dateien}}',
      '{n, plural} has become {m, plural}',
    ],
  ])('under "%s", %s as %s', (format, source, target, message) => {
    expect(under(format, source, target)).toEqual(message && expect.stringContaining(message));
  });

  it('lets only a plural form for few numbers leave out the count', () => {
    const form = (target, mayOmitCount) =>
      under('c', '%d file in %s', target, { plural: { source: '', mayOmitCount } });
    expect(form('Eine Datei in %2$s', true)).toBe('');
    expect(form('Eine Datei in %2$s', false)).toContain('%d is missing');
    expect(form('%d Datei', true)).toContain('%s is missing');
    // Here the number would be printed as a string.
    expect(form('Eine Datei in %s', true)).toContain('%d is missing');
  });

  it('keeps options, but not the names of their arguments', () => {
    expect(said('Use --out=FILE or <path>', 'Nimm --out=DATEI oder <Pfad>')).toBe('');
    expect(said('Use --file-system', 'Nimm --filesystem')).toBe(
      'literal: --file-system is missing or altered',
    );
  });
});

describe('pairs', () => {
  it.each([
    ['Select "Open" (or not)', 'Wähle „Öffnen“ (oder nicht)', ''],
    ["Select 'Open'", 'Wähle »Öffnen«', ''],
    ['Select "Open"', '「開く」を選ぶ（今）', ''],
    ["The users' files aren't here", "Geht's um Klaus' Dateien", ''],
    ['Steps: first, go', 'Schritte: a) los :-)', ''],
    ["URL '%s' failed", "URL'%s'の失敗", ''],
    ['Open the file(s)', 'Dateien öffnen', ''],
    ['The book (red) is here', 'Das Buch) rot (ist hier', 'has no partner'],
    ['The book (b) is here', 'Das Buch b) ist hier', 'The mark ) has no partner'],
    ['Select "Save"', 'Wähle „Speichern«', 'has no partner'],
    ["Select 'Save'", "Wähle 'Speichern", "The mark ' has no partner"],
    ['Say ("yes")', 'Sag („ja)“', 'crosses another pair'],
    ['The book (red)', 'Das rote Buch', 'The marks (…) are missing'],
    ['<b>Bold <i>text</i></b>', '<i><b>Fetter</b> Satz</i>', ''],
    ['<b>Bold <i>text</i></b>', '<b>Fetter <i>Satz</b></i>', 'crosses another'],
    ['<b>Bold</b> text', '</b>Fetter<b> Satz', 'wrong way round'],
    ['<b>Bold</b> text', '<b>Fetter Satz', 'The tag </b> is missing'],
  ])('%s as %s', (source, target, message) => {
    expect(said(source, target)).toEqual(message && expect.stringContaining(message));
  });
});

describe('terms', () => {
  const listOf = (...pairs) => new TermList(pairs.map(([source, target]) => ({ source, target })));

  it.each([
    ['folder', 'папка', 'ru', 'Нет таких папок', true],
    ['folder', 'папка', 'ru', 'Нет таких каталогов', false],
    ['folder', 'Ordner', 'de', 'Inhalt des Unter_ordners', true],
    ['folder', 'Datei', 'de', 'Daten speichern', false],
    ['folder', 'cartella condivisa', 'it', 'Apri le cartelle condivise', true],
    ['folder', 'フォルダー', 'ja', 'フォルダを開く', true],
    ['folder', 'フォルダー', 'ja', 'ディレクトリを開く', false],
  ])('%s as %s (%s) in %s', (source, target, to, translation, holds) => {
    const flags = check('_Open the Folder', translation, `en ${to}`, { terms: listOf([source, target]) });
    expect(flags).toEqual(
      holds
        ? []
        : [{ kind: 'term', message: `The term "${source}" should be "${target}"`, sourceRange: [10, 16] }],
    );
  });

  it('takes the longest term, whole words only, and names by their capitals', () => {
    const terms = listOf(
      ['file', 'Datei'],
      ['file system', 'Filesystem'],
      ['Word', 'Word'],
      ['書類', 'Akte'],
    );
    const found = (text) => terms.find(text).map(({ term }) => term.source);
    expect(found('a file  system, a profile, a word, Word, その書類は')).toEqual([
      'file system',
      'Word',
      '書類',
    ]);
  });
});

describe('a file', () => {
  const lines = (pairs, to = 'de') =>
    checkSegments(
      pairs.map(([source, target, more], at) => ({ line: at + 1, source, target, ...more })),
      { from: 'en', to },
    ).map(({ line, kind }) => `${line} ${kind}`);

  it('tells a copy that is untranslated from a word that its translators keep', () => {
    const pairs = [
      ['Open a terminal', 'Ein Terminal öffnen'],
      ['Open', 'Open'],
      ['Terminal', 'Terminal'],
      ['PDF', 'PDF'],
      ['Close %s', ''],
      ['%s: %d', undefined],
      ['Nothing was found', 'Nothing was found'],
    ];
    expect(lines(pairs)).toEqual(['2 untranslated', '5 untranslated', '7 untranslated']);
    expect(lines([['%b %d, %Y', undefined]])).toEqual(['1 untranslated']);
    expect(lines([['Status', 'Status']], 'ru')).toEqual(['1 untranslated']);
  });

  it('flags the less usual translation of a source, within one sense', () => {
    const pairs = [
      ['Open', 'Aufmachen'],
      ['Open', 'Öffnen'],
      ['Open', 'Öffnen'],
      ['Open', 'Offen', { sense: 'state' }],
    ];
    expect(lines(pairs)).toEqual(['1 inconsistent']);
  });

  it('says where the rival stands in a file without lines', () => {
    const segments = ['Öffnen', 'Aufmachen'].map((target, at) => ({
      source: 'Open',
      target,
      line: at + 1,
      place: `slide ${at + 4}`,
    }));
    expect(checkSegments(segments, { from: 'en', to: 'de' })[0].message).toMatch(/"Öffnen" in slide 4$/);
  });
});

it('finds nothing but a copy in any text that stands for itself, and gives ranges inside the texts', () => {
  const text = fc
    .array(
      fc.constantFrom(
        ...'%s %d %2$s {a} <b> </b> ( ) " \' „ 1 2.5 -3 1/2 万 word _A &x; $y é \n'.split(' '),
        ' ',
      ),
    )
    .map((parts) => parts.join(''));
  fc.assert(
    fc.property(text, text, (source, target) => {
      expect(check(source, source, 'en en')).toEqual([]);
      for (const { sourceRange = [0, 0], targetRange = [0, 0] } of check(source, target))
        expect(sourceRange[1] <= source.length && targetRange[1] <= target.length).toBe(true);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
