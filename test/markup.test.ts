/** Directives, tags and placeholders, with really trained models. The inputs are model-written. */
import { spawnSync } from 'node:child_process';
import { parse } from '@formatjs/icu-messageformat-parser';
import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { translateDocument, Translator } from '../src/index.ts';
import { findDirectives } from '../src/text/frame/directives.ts';
import { DIRECTIVES } from './support/directives.ts';
import { RECIPES, TINY_PAIRS, tinyModel } from './support/tiny-model.ts';

const NOUNS = { casa: 'house', porta: 'door', sedia: 'chair', penna: 'pen', scatola: 'box' };
const ADJECTIVES = { rossa: 'red', verde: 'green', nuova: 'new', vecchia: 'old' };
/** They teach a change of order, words without a source, and signs that cling. */
const PAIRS = Object.entries(NOUNS).flatMap(([nome, noun]) => [
  ...Object.entries(ADJECTIVES).map(([aggettivo, adjective]) => [
    `la ${nome} ${aggettivo}`,
    `the ${adjective} ${noun}`,
  ]),
  [`Non vedo la ${nome}.`, `I don't see the ${noun}.`],
  [`la ${nome} costa 5 dollari`, `the ${noun} costs $5`],
  [`la ${nome} numero 5`, `the ${noun} #5`],
  [`5 percento della ${nome}`, `5% of the ${noun}`],
]);
const GLOSSARY = [
  { source: 'invio', target: '<Enter>' },
  { source: 'segni', target: "%s %1 %n $x {y} ~a l'a" },
];
const WORDS = [
  ...[...Object.keys(NOUNS), ...Object.keys(ADJECTIVES)],
  ...'la non vedo costa dollari numero percento della di e invio segni'.split(' '),
];
const words = fc.array(fc.constantFrom(...WORDS), { minLength: 1, maxLength: 3 }).map((all) => all.join(' '));
const hasMsgfmt = !spawnSync('msgfmt', ['--version']).error;

describe.each(['phrase', 'chart'])('the %s search', (recipe) => {
  let translator;
  beforeAll(async () => {
    const folder = await tinyModel(RECIPES[recipe], { pairs: [...TINY_PAIRS, ...PAIRS, ...PAIRS] });
    translator = await Translator.load(folder, { glossary: GLOSSARY });
  }, 120_000);

  const run = async (format, text) =>
    Buffer.from(
      await translateDocument(Buffer.from(text), format, translator, { name: 'f', from: 'it', to: 'en' }),
    ).toString();
  const catalogue = (messages) =>
    messages
      .map(({ format, text }, at) => {
        const flag = format ? `#, ${format}-format\n` : '';
        return `${flag}msgctxt "${at}"\nmsgid ${JSON.stringify(text)}\nmsgstr ""\n`;
      })
      .join('\n');
  const translationsIn = (po) => po.match(/(?<=^msgid .*\nmsgstr )".+"$/gm).map((text) => JSON.parse(text));

  const formatStrings = () =>
    Object.entries(DIRECTIVES).flatMap(([format, directives], seed) =>
      fc
        .sample(fc.tuple(words, ...directives.map(() => words)), { numRuns: 3, seed })
        .map(([first, ...rest]) => ({
          format,
          text: [first, ...rest.flatMap((part, at) => [directives[at], part])].join(' '),
        })),
    );

  test('every format keeps each argument once, and gains none', async () => {
    const messages = formatStrings();
    const translations = translationsIn(await run('po', catalogue(messages)));
    expect(translations).toHaveLength(messages.length);
    messages.forEach(({ format, text }, at) => {
      const read = (message) =>
        findDirectives(message, { formats: [format] })
          .filter(({ kind }) => kind !== 'escape')
          .map(({ argument, conversion }) => `${argument} ${conversion}`)
          .sort();
      expect(read(translations[at]), translations[at]).toEqual(read(text));
    });
  });

  test.skipIf(!hasMsgfmt)('msgfmt accepts the translations (needs gettext)', async () => {
    const input = await run('po', catalogue(formatStrings()));
    const { status, stderr } = spawnSync('msgfmt', ['--check-format', '-f', '-o', '/dev/null', '-'], {
      input,
    });
    expect(status, String(stderr)).toBe(0);
  });

  test('tags come out once, nest, and cut no word', () => {
    const { marked } = fc.letrec((tie) => ({
      part: fc.oneof({ maxDepth: 3 }, words, fc.constantFrom('%@', '{n}', 'x<sup>2</sup>'), tie('pair')),
      pair: fc
        .tuple(fc.constantFrom('b', 'i', '0'), tie('marked'))
        .map(([tag, text]) => `<${tag}>${text}</${tag}>`),
      marked: fc.array(tie('part'), { minLength: 1, maxLength: 3 }).map((parts) => parts.join(' ')),
    }));
    const codes = (text) => text.match(/x<sup>2<\/sup>|<\/?[bi0]>|%@|\{n\}/g) ?? [];
    fc.assert(
      fc.property(marked, (source) => {
        const translation = translator.translate(source);
        expect(codes(translation).sort()).toEqual(codes(source).sort());
        const open = [];
        for (const [, closes, name] of translation.matchAll(/<(\/?)([bi0])>/g)) {
          if (closes) expect(open.pop()).toBe(name);
          else open.push(name);
        }
        expect(translation).not.toMatch(/\w(?:<\/?[bi0]>)+'?\w|\w%@|%@\w/);
      }),
      { numRuns: 60 },
    );
  });

  test.each([
    ['<a>Non vedo la porta rossa.</a> La sedia verde.', /^<a>I don't see the [\w ]+\.<\/a> The/],
    ['la <b>porta</b><sup>1</sup> rossa', /<b>door<\/b><sup>1<\/sup>/],
    ['la porta<sup>1</sup> rossa', /^the red door<sup>1<\/sup>$/],
    ['vedo 10<sup>3</sup> sedia', / 10<sup>3<\/sup>/],
    ['la <0>porta rossa</0> e la casa', /the <0>red door<\/0> /],
    ['la porta rossa e la casa', /^the red door /],
    ['<b>la porta</b> rossa e la casa', /<b>the door<\/b>/],
    ['la porta di %@ e la casa', / %@ /],
    ['la porta \u2068%s\u2069 e la casa', / \u2068%s\u2069 /],
    ['la porta \u202b%s/%d\u202c e \u2067la casa\u2069', / \u202b%s\/%d\u202c [\w ]+$/],
    ['<b>la porta</b> \u2068{n}\u2069 e la casa', / \u2068\{n\}\u2069 /],
    ['la porta org.gtk.Settings.FileChooser rossa', / org\.gtk\.Settings\.FileChooser(?: |$)/],
    ['{n, plural, one {# porta} other {la porta e # sedia}}', /one \{# door\} other \{.* # \w/],
    ['la porta $ casa', /\$ \w/],
  ])('%s', (source, expected) => expect(translator.translate(source)).toMatch(expected));

  test('a document loses nothing that looks like a placeholder', async () => {
    const page = await run('html', '<p>la porta $ casa e invio</p>');
    expect(page).toMatch(/\$ \w/);
    expect(page).toContain('house');
    expect(page).toContain('&lt;Enter>');
    const [message] = translationsIn(await run('po', catalogue([{ format: 'c', text: 'la %d e segni' }])));
    expect(message).toContain('%%s %%1 %%n $x {y}');
  });

  test('a correction holds for a line with isolates', () => {
    const [source, target] = ['apri \u2068%s\u2069 subito', 'do open \u2068%s\u2069 at once'];
    translator.learn({ source, target });
    expect(translator.translate(source)).toBe(target);
  });

  test('ICU reads a translated choice as its source was meant', () => {
    const translation = translator.translate("{n, plural, other {Non vedo l''auto e # porta numero 5}}");
    const { value } = parse(translation)[0].options.other;
    expect(translation).toContain("don''t");
    expect(value.filter((element) => !('value' in element))).toHaveLength(1);
  });
});
