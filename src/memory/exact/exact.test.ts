import { expect, it } from 'vitest';
import { unpack } from '../../base/packed.ts';
import { LetterCase } from '../../text/casing/letter-case.ts';
import { attachMemory } from '../attached.ts';
import { buildMemory, Memory } from '../memory.ts';
import { ExactMatches } from './exact.ts';

function recall(pairs, asked, ways = {}) {
  const fields = unpack(attachMemory(pairs));
  const startsLow = (text) => !/^(?:Datei|Seite)/.test(text);
  const exact = new ExactMatches([new Memory(fields, fields)], () => true, {
    to: 'de',
    letters: new LetterCase('de'),
    startsLow,
    ...ways,
  });
  return [...exact.find(typeof asked === 'string' ? { text: asked } : asked)][0]?.text;
}

it.each([
  ['Open in New _Tab', 'In neuem _Reiter öffnen', 'Open in new tab', 'In neuem Reiter öffnen'],
  ['_Close', 'S_chließen', 'C&lose', 'S&chließen'],
  ['Close', 'Schließen', 'C_lose', 'Sch_ließen'],
  ['Hi_dden files', '_Versteckte Dateien', 'Hidden files', 'Versteckte Dateien'],
  ['_Save', 'सहेजें (_S)', 'Sa&ve', 'सहेजें (&V)'],
  ['_Save...', '保存(_S)...', 'Save...', '保存...'],
  ['Done', 'Fertig', 'done', 'fertig'],
  ['File saved', 'Datei gespeichert', 'file saved', 'Datei gespeichert'],
  ['done', 'fertig', 'Done', 'Fertig'],
  ['Cannot read %s', 'Kann %s nicht lesen', 'CANNOT READ %s', 'KANN %s NICHT LESEN'],
  ['Cannot read %s', 'Kann %s nicht lesen', 'Cannot read {name}', 'Kann {name} nicht lesen'],
  ['Cannot read /etc/a.conf', '/etc/a.conf ist unlesbar', 'Cannot read \ufffc', '\ufffc ist unlesbar'],
  ['{a} sent {b}', '{b} kam von {a}', '{who} sent {what}', '{what} kam von {who}'],
  ['Copy %s to %s', 'Kopiere %s nach %s', 'Copy {0} to {1}', 'Kopiere {0} nach {1}'],
  ['Page 3 of 12', 'Seite 3 von 12', 'Page 12 of 40', 'Seite 12 von 40'],
  ['It costs 1,200.50', 'Es kostet 1.200,50', 'It costs 34,000.75', 'Es kostet 34.000,75'],
  ['Needs version 2.1', 'Braucht Version 2.1', 'Needs version 10.4', 'Braucht Version 10.4'],
  ['Do <b>not</b> go', 'Geh <b>nicht</b>', 'Do <a href="x">not</a> go', 'Geh <a href="x">nicht</a>'],
  ['Do <b>not</b> go', 'Geh <b>nicht</b>', 'Do not go', 'Geh nicht'],
  ["It''s {0}", "C''est {0}", "It's {0}", "C'est {0}"],
  ['Stop. Save it first.', 'Halt. Erst speichern.', 'Stop.\n\nSave it first.', 'Halt.\n\nErst speichern.'],
  [
    'Keep the old file here',
    'Die alte Datei hier lassen',
    'Keep the old\nfile here',
    'Die alte Datei\nhier lassen',
  ],
])('%s → %s serves %j', (source, target, asked, wanted) => {
  expect(recall([{ source, target }], asked)).toBe(wanted);
});

it.each([
  ['Write to us', 'Schreiben Sie uns', 'Write to US'],
  ['SAVE THE FILE', 'DATEI SPEICHERN', 'Save the file'],
  ['Press x', 'Drücke x', 'Press X'],
  ['Save it', 'Speichern', 'Save it?'],
  ['Set filename', 'Dateiname setzen', 'Set file_name'],
  ['Set file_name', 'file_name setzen', 'Set filename'],
  ['{a} sent {b}', '{b} kam von {a}', '%s sent %s'],
  ['Cannot read %s', 'Unlesbar', 'Cannot read {name}'],
  ['At 100%%', 'Bei 100%%', 'At 100%s'],
  ['%d/%m', '%d.%m', '%H/%M'],
  ['Wait 1 min', 'Warte 1 Minute', 'Wait 5 min'],
  ['Wait 2 days', 'Warte zwei Tage', 'Wait 5 days'],
  ['Wait 2 days', 'Warte 2 Tage', 'Wait 2.5 days'],
  ['Page 2 of 2', 'Seite 2 von 2', 'Page 3 of 4'],
  ['Play MP3 files', 'MP3-Dateien abspielen', 'Play MP4 files'],
  ['Do <b>not</b> go', 'Geh <b>nicht</b>', '<b>Do</b> not go'],
  ['Stop. Save it first.', 'Halt, erst speichern.', 'Stop.\n\nSave it first.'],
  ['Name Size of it', 'Name Größe davon', 'Name\tSize of it'],
])('%s → %s does not serve %j', (source, target, asked) => {
  expect(recall([{ source, target }], asked)).toBeUndefined();
});

it('changes a number only for one that takes the same form', () => {
  const pairs = [
    { source: 'Found 2 files', target: 'Найдено 2 файла' },
    { source: 'Found 7 files', target: 'Найдено 7 файлов' },
  ];
  expect([34, 1012, 21].map((n) => recall(pairs, `Found ${n} files`, { to: 'ru' }))).toEqual([
    'Найдено 34 файла',
    'Найдено 1012 файлов',
    undefined,
  ]);
});

it('prefers the very source among any number of like ones, then the frequent, then the last', () => {
  const pages = Array.from({ length: 200 }, (_, n) => ({ source: `Page ${n}`, target: `${n}. Seite` }));
  expect(recall([{ source: 'Page 777', target: 'Blatt 777' }, ...pages], 'Page 777')).toBe('Blatt 777');
  const of = (targets) => targets.map((target) => ({ source: 'Go', target }));
  expect(recall(of(['Los', 'Geh', 'Geh', 'Ab']), 'Go')).toBe('Geh');
  expect(recall(of(['Los', 'Geh']), 'Go')).toBe('Geh');
});

it('keeps the whole pairs that fit its room, and nothing of the next', () => {
  const pairs = [
    ['sì', 'yes'],
    ['', 'blank'],
    ['perché', 'why'],
    ['o', 'or'],
  ].map(([source, target]) => ({ source, target }));
  const stored = (room) => new Memory(buildMemory(pairs, room)).sample(9).map(({ target }) => target);
  expect([7, 8, 19, 20, 25].map(stored)).toEqual([
    [],
    ['yes'],
    ['yes'],
    ['yes', 'why'],
    ['yes', 'why', 'or'],
  ]);
});
