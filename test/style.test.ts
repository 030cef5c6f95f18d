import { describe, expect, it } from 'vitest';
import { Translator } from '../src/index.ts';
import { RECIPES, TINY_PAIRS, tinyModel } from './support/tiny-model.ts';

// The pairs here are model-written.

async function trained(from, to, pairs) {
  return Translator.load(await tinyModel(RECIPES.phrase, { from, to, pairs }), { memory: false });
}

/** Every frame with every noun, and the nouns alone. `#` is the noun's place. */
const filled = (frames, nouns) => [
  ...nouns,
  ...frames.flatMap((frame) => nouns.map((noun) => frame.map((side, at) => side.replace('#', noun[at])))),
];

describe('capitals and names', async () => {
  const surnames = ['Jackson', 'Smith', 'Weber', 'Costa'].map((name) => [name, name]);
  const translator = await trained('it', 'en', [
    ...TINY_PAIRS,
    ...filled(
      [
        ['Apri la #.', 'Open the #.'],
        ['Chiudi la #.', 'Close the #.'],
        ['Vedo la #.', 'I see the #.'],
      ],
      [
        ['porta', 'door'],
        ['finestra', 'window'],
        ['scatola', 'box'],
      ],
    ),
    ...filled(
      [
        ['Vedo il signor #.', 'I see Mr. #.'],
        ['Vedo #.', 'I see #.'],
      ],
      surnames,
    ),
    ['Vedo fiori gialli.', 'I see yellow flowers.'],
    ['gialli', 'yellow'],
    ...filled(
      [['Vedo # neri.', 'I see black #.']],
      [
        ['fiori', 'flowers'],
        ['libri', 'books'],
        ['gatti', 'cats'],
      ],
    ),
    ...filled([['# dorme.', '# sleeps.']], surnames),
  ]);

  it.each([
    ['CHIUDI LA FINESTRA.', 'CLOSE THE WINDOW.'],
    ['APRI LA SCATOLA %s', 'OPEN THE BOX %s'],
    ['APRI LA PORTA. Chiudi la scatola.', 'OPEN THE DOOR. Close the box.'],
    ['Chiudi La Finestra', 'Close the Window'],
    ['Vedo il signor Gialli.', 'I see Mr. Gialli.'],
    ['Vedo Gialli.', 'I see Gialli.'],
    ['Neri dorme.', 'Neri sleeps.'],
    ['Neri fiori.', 'Black flowers.'],
    ['Vedo Gialli. Gialli.', 'I see Gialli. Gialli.'],
    ['Gialli.', 'Yellow.'],
    ['Vedo Ugo Gialli.', 'I see Ugo Gialli.'],
    ['Vedo Pier-Ugo.', 'I see Pier-Ugo.'],
    ['Vedo Scatola™.', 'I see Scatola™.'],
    ['Vedo Porta℠.', 'I see Porta℠.'],
    ['Apri la porta।', 'Open the door.'],
  ])('translates %s', (source, expected) => expect(translator.translate(source)).toBe(expected));

  it("translates no name by a correction's ordinary word, but by one that was taught with a capital", () => {
    translator.setCorrections([{ source: 'gialli', target: 'golden' }]);
    expect(translator.translate('Vedo Gialli.')).toBe('I see Gialli.');
    translator.setCorrections([{ source: 'Gialli', target: 'Jalli' }]);
    expect(translator.translate('Vedo Gialli.')).toBe('I see Jalli.');
    translator.setCorrections([]);
  });

  it('finds a term inside a name of several parts', async () => {
    translator.setGlossary([{ source: 'Ugo', target: 'Hugh' }]);
    expect(translator.translate('Vedo Ugo Gialli.')).toContain('Hugh');
    translator.setGlossary([]);
  });
});

describe('typography', () => {
  it('writes the no-break spaces of French, and its titles in sentence case', async () => {
    const translator = await trained(
      'en',
      'fr',
      filled(
        [
          ['Open the #?', 'Ouvrir le #\u202f?'],
          ['Close the #: %s', 'Fermer le #\u00a0: %s'],
          ['Close the #', 'Fermer le #'],
        ],
        [
          ['file', 'fichier'],
          ['folder', 'dossier'],
          ['menu', 'menu'],
        ],
      ),
    );
    expect(translator.translate('Close the folder?')).toBe('Fermer le dossier\u202f?');
    expect(translator.translate('Open the file: %s')).toBe('Ouvrir le fichier\u00a0: %s');
    expect(translator.translate('Close The Folder')).toBe('Fermer le dossier');
  });

  it('opens Spanish questions where they start', async () => {
    const translator = await trained(
      'en',
      'es',
      filled(
        [
          ['Open the #.', 'Abrir el #.'],
          ['Close the #?', '¿Cerrar el #?'],
          ['Where is the #?', '¿Dónde está el #?'],
          ['Tom, close the #.', 'Tom, cerrar el #.'],
        ],
        [
          ['file', 'archivo'],
          ['book', 'libro'],
          ['menu', 'menú'],
        ],
      ),
    );
    expect(translator.translate('Open the book?')).toBe('¿Abrir el libro?');
    expect(translator.translate('Close the file. Open the menu?')).toBe('Cerrar el archivo. ¿Abrir el menú?');
    expect(translator.translate('Tom, where is the book?')).toBe('Tom, ¿dónde está el libro?');
  });

  it('gives Thai its clause spaces and no full stops', async () => {
    const translator = await trained(
      'en',
      'th',
      filled(
        [
          ['Eat #.', 'กิน#'],
          ['Buy #.', 'ซื้อ#'],
          ['Buy #, then sleep.', 'ซื้อ# แล้วนอน'],
        ],
        [
          ['fish', 'ปลา'],
          ['rice', 'ข้าว'],
          ['eggs', 'ไข่'],
        ],
      ),
    );
    expect(translator.translate('Eat rice, then sleep.')).toBe('กินข้าว แล้วนอน');
    expect(translator.translate('Buy fish. Eat Zorblax.')).toMatch(/^ซื้อปลา กิน ?Zorblax$/);
  });

  it('gives Khmer its zero-width spaces', async () => {
    const translator = await trained(
      'en',
      'km',
      filled(
        [
          ['Open #', 'បើក\u200b#'],
          ['Delete #', 'លុប\u200b#'],
        ],
        [
          ['file', 'ឯកសារ'],
          ['page', 'ទំព័រ'],
        ],
      ).concat([['window', 'បង្អួច']]),
    );
    expect(translator.translate('Open window')).toBe('បើក\u200bបង្អួច');
  });

  it('marks the direction of a Hebrew line that starts with a placeholder', async () => {
    const translator = await trained('en', 'he', [
      ['%s deleted', '\u200f%s נמחק'],
      ['%s saved', '\u200f%s נשמר'],
      ['file deleted', 'קובץ נמחק'],
      ['file copied', 'קובץ הועתק'],
      ['copied', 'הועתק'],
    ]);
    expect(translator.translate('%s copied')).toBe('\u200f%s הועתק');
    expect(translator.translate('file saved')).toBe('קובץ נשמר');
  });

  it('starts no bracket or quotation with the comma of a clause', async () => {
    const frames = [
      ['the # where it is', 'der #, wo es ist'],
      ['a # where it was', 'ein #, wo es war'],
      ['"#"', '„#“'],
    ];
    const nouns = [
      ['folder', 'Ordner'],
      ['place', 'Ort'],
      ['point', 'Punkt'],
    ];
    const translator = await trained('en', 'de', [...filled(frames, nouns), ['where it is', ', wo es ist']]);
    expect(translator.translate('the folder (where it is)')).toBe('der Ordner (wo es ist)');
    expect(translator.translate('the folder "where it is"')).toBe('der Ordner „wo es ist“');
    expect(translator.translate('the folder where it was')).toBe('der Ordner, wo es war');
  });

  it('joins a number by a hyphen only to the words that the corpus does', async () => {
    const formats = ['PDF', 'SVG', 'PNG', 'XML'].map((name) => [name, name]);
    const translator = await trained('en', 'de', [
      ...filled([['# files', '#-Dateien']], formats),
      ...filled(
        [['# bit', '#-Bit']],
        [
          ['8', '8'],
          ['16', '16'],
          ['32', '32'],
        ],
      ),
    ]);
    expect(translator.translate('TIFF files')).toBe('TIFF-Dateien');
    expect(translator.translate('16 files')).toBe('16 Dateien');
    expect(translator.translate('64 bit')).toBe('64-Bit');
    expect(translator.translate('files')).not.toContain('-');
  });
});

describe('letters', () => {
  it("reads an apostrophe as a letter where the corpus's words end in one", async () => {
    const translator = await trained(
      'quc',
      'en',
      filled(
        [
          ['Kinwil ri #.', 'I see the #.'],
          ['Kawaj ri #.', 'I want the #.'],
        ],
        [
          ["tz'i'", 'dog'],
          ["che'", 'tree'],
          ["ja'", 'water'],
          ['ja', 'house'],
        ],
      ),
    );
    expect(translator.translate("Kawaj ri ja'.")).toBe('I want the water.');
    expect(translator.translate('Kawaj ri ja.')).toBe('I want the house.');
    expect(translator.explain("Kinwil ri k'uxa'.").unknown).toEqual(["k'uxa'"]);
  });

  it('ends no sentence at an ordinal or an abbreviation', async () => {
    const translator = await trained(
      'de',
      'en',
      filled(
        [
          ['Der # ist neu.', 'The # is new.'],
          ['Hier ist der #.', 'Here is the #.'],
          ['Hier ist der 2. #.', 'Here is the 2nd #.'],
          ['Der 3. # ist hier.', 'The 3rd # is here.'],
          ['Der # ist neu bzw. alt.', 'The # is new or old.'],
        ],
        [
          ['Drucker', 'printer'],
          ['Ordner', 'folder'],
          ['Rechner', 'computer'],
        ],
      ),
    );
    expect(translator.translate('Der 2. Drucker ist neu bzw. alt.')).toBe('The 2nd printer is new or old.');
    expect(translator.translate('Der Ordner ist ca. neu.')).toBe('The folder is ca. new.');
  });

  it('reads Hindi with a joiner, a danda and its own digits', async () => {
    const translator = await trained(
      'hi',
      'en',
      filled(
        [
          ['# खोलें.', 'Open #.'],
          ['12 # खोलें.', 'Open 12 #.'],
        ],
        [
          ['पुस्तकें', 'books'],
          ['नक्शे', 'maps'],
        ],
      ),
    );
    expect(translator.translate('१२ पुस्\u200dतकें खोलें।')).toBe('Open 12 books.');
  });
});
