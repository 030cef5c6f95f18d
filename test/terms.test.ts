import { describe, expect, it } from 'vitest';
import { withoutReplaced } from '../src/check/terms/term.ts';
import { checkTranslation, TermList, Translator } from '../src/index.ts';
import { RECIPES, tinyModel } from './support/tiny-model.ts';

// The pairs here are model-written.

const termsOf = (...lines) =>
  lines.map((line) => {
    const [source, sign, target] = line.split(/(=|≠)/);
    return sign === '=' ? { source, target } : { source, target, forbidden: true };
  });

/** Every frame with every noun. A digit in a frame is the place of that form of the noun. */
const filled = (frames, nouns) =>
  frames.flatMap((frame) =>
    nouns.map((noun) => frame.map((side, at) => side.replace(/\d/, (form) => noun[at].split(' ')[form]))),
  );

const GERMAN = [
  ...filled(
    [
      ['Open the 0.', 'Öffne das 0.'],
      ['Close the 0 now.', 'Schließe das 0 jetzt.'],
      ['Open the 1.', 'Öffne die 1.'],
      ['Show the size of the 0.', 'Zeige die Größe des 2.'],
      ['Search in the 1.', 'Suche in den 3.'],
      ['0', '0'],
    ],
    [
      ['directory directories', 'Verzeichnis Verzeichnisse Verzeichnisses Verzeichnissen'],
      ['picture pictures', 'Bild Bilder Bildes Bildern'],
      ['device devices', 'Gerät Geräte Gerätes Geräten'],
      ['folder folders', 'Fach Fächer Faches Fächern'],
    ],
  ),
  ...['Foto', 'Foto', 'Foto'].map((word) => ['picture', word]),
  ['Show the directory tree.', 'Zeige den Verzeichnisbaum.'],
  ['Close the directory tree now.', 'Schließe den Verzeichnisbaum jetzt.'],
  ['Open the log.', 'Öffne das Protokoll.'],
  ['Show the size of the changelog.', 'Zeige die Größe des Änderungsprotokolls.'],
  ['Open the hard disk.', 'Öffne die Festplatte.'],
  ['Show the size of the hard disk.', 'Zeige die Größe der Festplatte.'],
];

describe.each(['phrase', 'chart'])('terms in %s search', async (search) => {
  const folder = await tinyModel(RECIPES[search], { from: 'en', to: 'de', pairs: GERMAN });
  const translator = await Translator.load(folder, { memory: false });
  const explain = (line, ...terms) => {
    translator.setGlossary(termsOf(...terms));
    return translator.explain(line);
  };
  const termFlags = ({ flags }) => flags.filter(({ kind }) => kind === 'term').map(({ message }) => message);

  it.each([
    ['folder=Verzeichnis', 'Show the size of the folder.', 'Zeige die Größe des Verzeichnisses.'],
    ['folder=Verzeichnis', 'Open the folders.', 'Öffne die Verzeichnisse.'],
    ['Folder=Verzeichnis', 'Search in the folders.', 'Suche in den Verzeichnissen.'],
    ['scanner=Lesegerät', 'Show the size of the scanner.', 'Zeige die Größe des Lesegerätes.'],
    ['scanner=Lesegerät', 'Search in the scanners.', 'Suche in den Lesegeräten.'],
    ['log=Protokoll', 'Show the size of the log.', 'Zeige die Größe des Protokolls.'],
    ['changelog=Protokoll', 'Show the size of the changelog.', 'Zeige die Größe des Protokolls.'],
    ['directory=Verzeichnis', 'Show the directory tree.', 'Zeige den Verzeichnisbaum.'],
    ['hard disk=Festplatte', 'Show the size of the hard disk.', 'Zeige die Größe der Festplatte.'],
    ['AB-1234=XY-99', 'Open AB-1234.', 'Öffne XY-99.'],
    ['AB-1234=XY-99', 'Open <b>AB-1234</b>.', 'Öffne <b>XY-99</b>.'],
  ])('%s: %s', (term, line, right) => {
    const translation = explain(line, term);
    expect(translation.text).toBe(right);
    expect(translation.flags).toEqual([]);
  });

  it('leaves alone a code that the caller keeps', () => {
    translator.setGlossary(termsOf('AB-1234=XY-99'));
    expect(translator.translate('Open AB-1234.', { keep: [[5, 12]] })).toContain('AB-1234');
  });

  it.each(['picture≠Bild', '≠Bild', '≠das Bild'])('writes another word where %s', (term) => {
    expect(explain('Open the picture.').text).toBe('Öffne das Bild.');
    expect(explain('Open the picture.', term).text).not.toMatch(new RegExp(`${term.split('≠')[1]}\\b`));
    for (const { text } of translator.alternatives('Open the picture.', 5))
      expect(text).not.toBe('Öffne das Bild.');
  });

  it('forbids a translation only where its source stands', () => {
    expect(explain('Open the picture.', 'device≠Bild').text).toBe('Öffne das Bild.');
  });

  it('flags a forbidden term that has no rival', () => {
    const translation = explain('Open the devices.', 'device≠Gerät');
    expect(translation.text).toBe('Öffne die Geräte.');
    expect(termFlags(translation)).toEqual(['The term "Gerät" is forbidden for "device"']);
  });

  it('gives a stored translation only if it keeps to the terms, and flags a correction that does not', async () => {
    const own = await Translator.load(folder, { glossary: termsOf('picture≠Foto', 'folder=Verzeichnis') });
    expect(own.translate('picture')).toBe('Bild');
    expect(own.translate('Open the folders.')).toBe('Öffne die Verzeichnisse.');
    expect(own.explain('Open the directories.').phrases[0].origin).toBe('memory');
    own.learn({ source: 'Close the folders.', target: 'Mach die Verzeichnisse zu.' });
    expect(termFlags(own.explain('Close the folders.'))).toEqual([]);
    own.setGlossary(termsOf('folder=Ordner'));
    expect(termFlags(own.explain('Close the folders.'))).toEqual(['The term "folder" should be "Ordner"']);
  });
});

describe('terms that the corpus lacks', async () => {
  const pairs = filled(
    [
      ['Ho una 0.', 'I have a 0.'],
      ['Vedo la 0.', 'I see the 0.'],
      ['Vedo le 1.', 'I see the 1.'],
    ],
    [
      ['chiave chiavi', 'key keys'],
      ['carta carte', 'card cards'],
      ['porta porte', 'door doors'],
    ],
  );
  const translator = await Translator.load(await tinyModel(RECIPES.phrase, { pairs }), {
    glossary: [
      ...termsOf('chiave=access token', 'carta di credito=payment card'),
      { source: 'larva', target: 'larva stage', forms: ['larvae stages'] },
    ],
  });

  it.each([
    ['Ho una chiave.', 'I have an access token.'],
    ['Vedo le chiavi.', 'I see the access tokens.'],
    ['Vedo le carte di credito.', 'I see the payment cards.'],
    ['Vedo le larve.', 'I see the larvae stages.'],
  ])('%s', (line, right) => expect(translator.explain(line)).toMatchObject({ text: right, flags: [] }));
});

describe('the checker, with no model', () => {
  const said = (source, target, languages, ...terms) => {
    const [from, to] = languages.split(' ');
    const context = { from, to, terms: new TermList(termsOf(...terms)) };
    return checkTranslation(source, target, context).map(({ message }) => message);
  };

  it.each([
    ['Two entries', 'Zwei Zeilen', 'en de', 'entry=Eintrag'],
    ['Нет таких папок', 'No such places', 'ru en', 'папка=folder'],
    ['Due carte di credito', 'Two cards', 'it en', 'carta di credito=payment card'],
    ['Avaa kansiossa', 'Open in the place', 'fi en', 'kansio=folder'],
    ['Open AB-1234', 'AB-1234 öffnen', 'en de', 'AB-1234=XY-99'],
  ])('finds the term in %s', (source, target, languages, term) => {
    expect(said(source, target, languages, term)).toEqual([expect.stringContaining('should be')]);
  });

  it.each([
    ['Two mice', 'Zwei Mäuse', 'mouse=Maus'],
    ['Save its state', 'Zustand sichern', 'IT=Informatik'],
    ['Two planes', 'Zwei Ebenen', 'plan=Plan B'],
  ])('finds no fault in %s', (source, target, term) =>
    expect(said(source, target, 'en de', term)).toEqual([]),
  );

  it('finds a forbidden term inflected or in a compound, but not inside a term that is asked for', () => {
    for (const target of ['In den Ordnern', 'Der Ordnername', 'Der Unterordner'])
      expect(said('The place', target, 'en de', '≠Ordner')).toEqual(['The term "Ordner" is forbidden']);
    expect(said('The place', 'Der Unterordner', 'en de', '≠Ordner', 'place=Unterordner')).toEqual([]);
  });

  it("lets a job's list overrule the one behind it", () => {
    const terms = new TermList(
      termsOf('folder≠Ordner'),
      new TermList(termsOf('folder=Ordner', 'file=Datei')),
    );
    expect(terms.find('folders and files', 'en').map(({ term }) => term.target)).toEqual(['Datei']);
  });
});

describe('entries that are nearly the same', () => {
  it.each([
    ['hard disk', 'Hard disk'],
    ['hard disk', 'hard  disk'],
    ['caffè', 'caffe\u0300'],
  ])('%s gives way to %s', (old, newer) => {
    const terms = termsOf(`${old}=a`, `${newer}=b`);
    expect(withoutReplaced(terms, terms.slice(0, 1))).toEqual(terms.slice(1));
  });

  it('keeps names, forbidden translations and what was already stored', () => {
    const distinct = termsOf('IT=EDV', 'it=es', 'Word=Word', 'word=Wort', 'word≠Vokabel', 'word≠Begriff');
    expect(withoutReplaced(distinct)).toEqual(distinct);
    const stored = termsOf('March=März', 'march=Marsch');
    expect(withoutReplaced(stored, stored)).toEqual(stored);
    expect(withoutReplaced([...distinct, distinct[0]], distinct)).toHaveLength(distinct.length);
    expect(withoutReplaced(termsOf('word=Wort', 'word≠Wort'))).toEqual(termsOf('word≠Wort'));
  });
});
