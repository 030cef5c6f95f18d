import { beforeAll, describe, expect, it } from 'vitest';
import { translateDocument, Translator } from '../dist/index.js';
import { tsuji } from './support/cli.ts';
import { scratch } from './support/files.ts';
import { sampleSides } from './support/sample.ts';
import { RECIPES, tinyModel } from './support/tiny-model.ts';

// Model-written.
const FRENCH = `Je voudrais une chambre pour deux nuits.
Est-ce que vous avez du pain et de l'eau ?
Nous ne savons pas où est la gare.
Le train part dans dix minutes, et il y a peu de places.
Elle a mis les clés sur le lit avec son sac.`;
const ITALIAN_NEWS = `Il governo ha approvato ieri un decreto che riduce le imposte sulle imprese esportatrici.
Secondo gli analisti, la misura non basterà a frenare il calo della produzione industriale.
I sindacati hanno proclamato uno sciopero generale per la fine del mese.
La banca centrale prevede che l'inflazione resti sopra il tre per cento fino alla primavera.`;
const NAMES = 'Ludwig van der Berg\nJuan de la Cruz\nomar ibn ali\nWei Li\nKim Jo, Ng Wu, Al Roy\n'.repeat(
  30,
);

let model;
let translator;
beforeAll(async () => {
  model = await tinyModel(RECIPES.phrase);
  translator = await Translator.load(model);
});
const translate = (input, ...rest) => tsuji(['translate', model, '--threads', '1', ...rest], input);

describe('the layout of plain text', () => {
  it('has a line for each that CR alone ends', () => {
    const lines = ['Grazie.', '', '\tVorrei una camera. '];
    const expected = [
      translator.translate('Grazie.'),
      '',
      `\t${translator.translate('Vorrei una camera.')} `,
    ];
    expect(translate(`${lines.join('\r')}\r`).stdout).toBe(`${expected.join('\n')}\n`);
  });

  it('keeps a line whole that holds a CR and ends in LF', () =>
    expect(translate('  una\rcamera\n').stdout).toBe(`  ${translator.translate('una camera')}\n`));
});

describe('the wrong language', () => {
  const WARNING = /does not look like Italian/g;

  it('gets one warning, and is translated all the same', () => {
    const { status, stdout, stderr } = translate(`${FRENCH}\n`.repeat(20));
    expect([status, stdout.split('\n').length, stderr.match(WARNING)?.length]).toEqual([0, 101, 1]);
  });

  it('gets it in a document too, from the command and the library', async () => {
    const page = FRENCH.replace(/.+/g, '<p>$&</p>');
    expect(translate('', scratch({ 'a.html': page })('a.html')).stderr.match(WARNING)).toHaveLength(1);
    const notes = [];
    const options = { name: 'a.html', from: 'it', to: 'en', note: (note) => notes.push(note) };
    await translateDocument(Buffer.from(page), 'html', translator, options);
    expect(notes.join().match(WARNING)).toHaveLength(1);
  });

  it.each([
    ['the target language', sampleSides('dev')[1]],
    ['another script', '駅はどこにありますか。この電車は京都に止まりますか。'],
  ])('may be %s', (_, text) => expect(translator.languageWarning(text)).toMatch(WARNING));

  it('is not seen in another subject, in names or in any one line', () => {
    const texts = [
      ITALIAN_NEWS,
      NAMES,
      '',
      sampleSides('dev')[0],
      ...sampleSides('dev')[0],
      ...ITALIAN_NEWS.split('\n'),
    ];
    expect(texts.filter((text) => translator.languageWarning(text))).toEqual([]);
  });
});
