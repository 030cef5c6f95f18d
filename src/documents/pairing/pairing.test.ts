import { describe, expect, it } from 'vitest';
import { pairDocuments } from './index.ts';
import { matchVersions } from './versions.ts';

const file = (name, text) => ({ name, bytes: new TextEncoder().encode(text) });
const pair = (extension, original, translation, options = {}) =>
  pairDocuments(file(`a.${extension}`, original), file(`b.${extension}`, translation), {
    from: 'en',
    to: 'de',
    ...options,
  });
const rows = ({ pairs }) => pairs.map(({ source, target }) => `${source} = ${target}`);
const reasons = ({ leftOut }) => leftOut.map(({ side, reason, text }) => `${side} ${reason}: ${text}`);

describe('documents', () => {
  it('pair sentence by sentence, without their markup', async () => {
    const pairing = await pair(
      'md',
      '# The ferry\n\nThe ferry leaves **Kiel** on 3 May. Dr. Berg sells [tickets](t.html) for 12 euros.\n\n' +
        'Nobody ever thought to translate this long and winding remark about seagulls and their habits.\n\n' +
        'Run `ferry --list` to see all 40 ports.\n\nThis line was left in English.\n',
      '# Die Fähre\n\nDie Fähre verlässt **Kiel** am 3. Mai. Dr. Berg verkauft [Karten](t.html)\nfür 12 Euro.\n\n' +
        'Mit `ferry --list` sieht man alle 40 Häfen.\n\nThis line was left in English.\n',
    );
    expect(rows(pairing)).toEqual([
      'The ferry = Die Fähre',
      'The ferry leaves Kiel on 3 May. = Die Fähre verlässt Kiel am 3. Mai.',
      'Dr. Berg sells tickets for 12 euros. = Dr. Berg verkauft Karten für 12 Euro.',
      'Run `ferry --list` to see all 40 ports. = Mit `ferry --list` sieht man alle 40 Häfen.',
    ]);
    expect(pairing.leftOut.map(({ line, reason }) => `${line} ${reason}`)).toEqual([
      '5 unmatched',
      '9 untranslated',
    ]);
  });

  it('keep quotation marks with their sentences', async () => {
    const pairing = await pair(
      'txt',
      'He said: "We leave in 2031." "Why so late?" Nobody knew.',
      'Er sagte: »Wir fahren 2031.« »Warum so spät?« Niemand wusste es.',
    );
    expect(rows(pairing)).toEqual([
      'He said: "We leave in 2031." = Er sagte: »Wir fahren 2031.«',
      '"Why so late?" = »Warum so spät?«',
      'Nobody knew. = Niemand wusste es.',
    ]);
  });

  it('are read whole where plain text is wrapped, and joined without spaces in Chinese', async () => {
    const pairing = await pair(
      'txt',
      'The old lighthouse was built in 1874 and stands 31\r\nmetres high, with a view over 12 islands. It was\r\nclosed in 1990.\r\n',
      '老灯塔建于1874年。它高31米，可以看到12个岛。灯塔于1990年关闭。',
      { to: 'zh' },
    );
    expect(rows(pairing)).toEqual([
      'The old lighthouse was built in 1874 and stands 31 metres high, with a view over 12 islands. = 老灯塔建于1874年。它高31米，可以看到12个岛。',
      'It was closed in 1990. = 灯塔于1990年关闭。',
    ]);
  });

  it('take each line as a sentence when asked, and join a group with a space', async () => {
    const pairing = await pair(
      'md',
      'We left in 1950. It rained.\n\nRoom 12 is warm,\nand room 14 is cold.\n',
      'Wir gingen 1950. Es regnete.\nRaum 12 ist warm, und Raum 14 ist kalt.',
      { inputFormat: 'text' },
    );
    expect(rows(pairing)).toEqual([
      'We left in 1950. It rained. = Wir gingen 1950. Es regnete.',
      'Room 12 is warm, and room 14 is cold. = Raum 12 ist warm, und Raum 14 ist kalt.',
    ]);
  });

  it('are refused by name where their format is not known, or holds both languages', async () => {
    await expect(pair('pdf', '%PDF-1.4', '%PDF-1.4')).rejects.toThrow('a.pdf is a PDF');
    await expect(pair('tex', 'One', 'Eins')).rejects.toThrow('--input-format text');
    await expect(pair('po', '', '')).rejects.toThrow('holds both languages');
  });
});

describe('resource files', () => {
  it('pair by key, in any order, and keep line breaks and placeholders', async () => {
    const pairing = await pair(
      'json',
      JSON.stringify({
        ok: 'OK',
        hi: 'Hello,\n{{name}}',
        quit: 'Quit',
        later: 'Ask me later',
        save: 'Save',
        url: 'https://a.example',
        no: 'No',
      }),
      JSON.stringify({
        old: 'Alt',
        save: 'Sichern',
        hi: 'Hallo,\n{{name}}',
        ok: 'OK',
        later: 'Ask me later',
        quit: 'Beenden',
        no: 'Nein',
      }),
    );
    expect(rows(pairing)).toEqual([
      'Save = Sichern',
      'Hello, {{name}} = Hallo, {{name}}',
      'OK = OK',
      'Quit = Beenden',
      'No = Nein',
    ]);
    expect(pairing.pairs[1].laidOut).toEqual({ source: 'Hello,\n{{name}}', target: 'Hallo,\n{{name}}' });
    expect(reasons(pairing)).toEqual(
      expect.arrayContaining(['translation unmatched: Alt', 'original untranslated: Ask me later']),
    );
  });

  it("give each of the target's plural forms its source and its count", async () => {
    const plurals = (forms) =>
      `<resources><plurals name="n">${Object.entries(forms)
        .map(([name, text]) => `<item quantity="${name}">${text}</item>`)
        .join('')}</plurals></resources>`;
    const { pairs } = await pair(
      'xml',
      plurals({ one: '%d file', other: '%d files' }),
      plurals({ one: '%d файл', few: '%d файла', many: '%d файлов' }),
      { to: 'ru' },
    );
    expect(pairs.map(({ source, target, count }) => [source, target, count])).toEqual([
      ['%d file', '%d файл', 21],
      ['%d files', '%d файла', 2],
      ['%d files', '%d файлов', 5],
    ]);
  });

  it('pair by key where each is a table of one language', async () => {
    expect(rows(await pair('csv', 'key,en\na,Yes\nb,No\n', 'key;de\nb;Nein\na;Ja\n'))).toEqual([
      'No = Nein',
      'Yes = Ja',
    ]);
  });

  it('leave out unfinished translations, and the marks of shortcuts', async () => {
    const message = (source, target, type = '') =>
      `<message><source>${source}</source><translation${type}>${target}</translation></message>`;
    const qt = `<TS language="de"><context><name>A</name>${message('&amp;Open', 'Ö&amp;ffnen')}${message('Close', 'Zu', ' type="unfinished"')}</context></TS>`;
    const pairing = await pair('ts', qt, qt);
    expect([rows(pairing), reasons(pairing)]).toEqual([['Open = Öffnen'], ['original fuzzy: Close']]);
  });
});

describe('scripture', () => {
  it('pairs by verse, over bridges and headings, and leaves out what one side lacks', async () => {
    const pairing = await pair(
      'usfm',
      '\\id MRK\n\\c 1\n\\s Start\n\\p\n\\v 1 One\\f + \\ft A note\\f*.\n\\v 2 Two.\n\\v 3 Three.\n\\v 4 Four.\n\\v 5 Five,\n\\s Middle\n\\p and more.\n',
      '\\id MRK\n\\c 1\n\\s Anfang\n\\p\n\\v 1 Eins.\n\\v 2-3 Zwei und drei.\n\\v 5 Fünf,\n\\q1 und mehr.\n',
    );
    expect(rows(pairing)).toEqual([
      'Start = Anfang',
      'One. = Eins.',
      'Two. Three. = Zwei und drei.',
      'Five, and more. = Fünf, und mehr.',
    ]);
    expect(pairing.leftOut.map(({ text }) => text)).toEqual(['Four.', 'A note', 'Middle']);
  });

  it('does not trust the numbers of a chapter that is counted otherwise', async () => {
    const psalm = (verses) =>
      `\\id PSA\n\\c 3\n\\q1\n${verses.map((text, at) => `\\v ${at + 1} ${text}\n`).join('')}`;
    const english = [
      'Absalom has 300 men at the gate.',
      'I slept.',
      'Jerusalem and Hebron will not fear 10000 who stand round about them on every side.',
    ];
    const german = [
      'Absalom hat 300 Mann am Tor.',
      'Ich schlief.',
      'Jerusalem und Hebron fürchten keine 10000, die sie ringsum von allen Seiten umstehen.',
    ];
    const pairing = await pair(
      'usfm',
      psalm(english),
      psalm(['Ein Lied, das der König sang, als er vor seinem Sohn in die Wüste floh.', ...german]),
    );
    expect(rows(pairing)).toEqual(english.map((text, at) => `${text} = ${german[at]}`));
  });
});

describe('subtitles', () => {
  const srt = (texts, shift = 0) =>
    texts
      .map(
        (text, at) =>
          `${at + 1}\n00:00:${10 + 5 * at + shift},000 --> 00:00:${12 + 5 * at + shift},000\n${text}\n\n`,
      )
      .join('');

  it.each([
    [0, 'time'],
    [1, 'sentence'],
  ])('that are %i s apart pair by %s', async (shift, by) => {
    const pairing = await pair(
      'srt',
      srt(['<i>Come in, Anna.</i>', 'The train leaves\nat 9 from Ulm.']),
      srt(['<i>Komm rein, Anna.</i>', 'Der Zug fährt um 9 ab Ulm.'], shift),
    );
    expect(pairing.by).toBe(by);
    expect(rows(pairing)).toEqual([
      'Come in, Anna. = Komm rein, Anna.',
      'The train leaves at 9 from Ulm. = Der Zug fährt um 9 ab Ulm.',
    ]);
  });
});

describe('versions of one translation', () => {
  it('are cut alike, and lose no text', () => {
    const [one, two, three] = [
      'The ferry leaves Kiel at noon.',
      'Tickets cost twelve euros each.',
      'Dogs travel for free on deck.',
    ];
    const versions = [
      [one, two, three],
      [`${one} ${two}`, three],
      [one, two, three, 'Printed in Oslo by Berg and Sons, who thank you.'],
    ];
    const { by, texts } = matchVersions(versions.map((own) => own.map((text) => ({ text }))));
    expect(by).toBe('alignment');
    expect(texts.map(([first]) => first)).toEqual(Array(3).fill(`${one} ${two}`));
    expect(texts.map((own) => own.join(' '))).toEqual(versions.map((own) => own.join(' ')));
  });
});
