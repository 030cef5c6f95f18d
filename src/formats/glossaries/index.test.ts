import { describe, expect, it } from 'vitest';
import { xlsx } from '../../../test/support/bilingual.ts';
import { scratch } from '../../../test/support/files.ts';
import { readGlossary } from './index.ts';

async function read(name, content, options = {}) {
  const entries = await readGlossary(scratch({ [name]: content })(name), {
    from: 'en',
    to: 'it',
    ...options,
  });
  return entries.map(({ source, target }) => `${source}=${target}`).join(' ');
}

describe('glossaries in tables', () => {
  it.each([
    ['a.csv', 'cat,gatto\nAcme,Acme\n'],
    ['a.csv', 'cat,gatto,"a note, long"\nAcme\n'],
    ['a.csv', 'Our words\n\ncat;gatto\nAcme;\n'],
    [
      'a.csv',
      'Glossary\nNotes;Italian term;English term\ndo not translate as micio;gatto; cat \n;[Do not translate];Acme',
    ],
    ['a.csv', 'Term,Translation,Do not translate\ncat,gatto,no\nAcme,Apice,x\n'],
    ['a.csv', 'source,target,Translatable\ncat,gatto,TRUE\nAcme,,FALSE\n'],
    ['a.csv', 'en,it,de,Note\ncat,gatto,DNT,\nhen,,Huhn,\nAcme,,,"Brand, do not translate"\n'],
    ['a.csv', 'en,it,Status\ncat,micio,Deprecated\ncat,gatto,\nAcme,=,\n'],
    ['a.tsv', '# Glossary in tab-separated format\ncat\tgatto\tnoun\n\nAcme\tDNT\n'],
    ['a.txt', 'cat;gatto\nAcme;Acme\n'],
    [
      'a.xlsx',
      xlsx({
        Terms: [
          ['it', 'en'],
          ['gatto', 'cat'],
        ],
        'Do not translate': [['Term'], ['Acme']],
      }),
    ],
  ])('reads %s %#', async (name, content) => expect(await read(name, content)).toBe('cat=gatto Acme=Acme'));

  it.each(['a.txt', 'a.csv', 'a.tsv'])('reads a list of names in %s', async (name) => {
    expect(await read(name, 'Do not translate\nAcme\nBig Co\n')).toBe('Acme=Acme Big Co=Big Co');
  });

  it('keeps the first of two translations, and says so', async () => {
    const notes = [];
    const text = 'cat,gatto\ncat,micio\nCat,Cat\nhen,gallina\nhen,gallina';
    expect(await read('a.csv', text, { note: (message) => notes.push(message) })).toBe(
      'cat=gatto Cat=Cat hen=gallina',
    );
    expect(notes).toEqual([expect.stringMatching(/the first of several translations of "cat"$/)]);
  });

  it.each([
    ['a.csv', 'en,de\ncat,Katze', /the header names en and de/],
    ['a.csv', 'en,it\n', /has no terms/],
    ['a.docx', '', /cannot read a glossary from a \.docx file/],
  ])('refuses %s %j', (name, text, message) => expect(read(name, text)).rejects.toThrow(message));
});

describe('TBX', () => {
  const term = (text, status = '') =>
    `<tig><term>${text}</term><termNote type="administrativeStatus">${status}</termNote></tig>`;
  const concept = (en, it, notes = '') =>
    `<termEntry>${notes}<langSet xml:lang="it-IT">${it}</langSet><langSet xml:lang="EN">${en}</langSet></termEntry>`;
  const version2 = `<martif><text><body>${[
    concept(
      term('cat') +
        term('puss', 'supersededTerm-admn-sts') +
        '<ntig><termGrp><term>kitty</term></termGrp></ntig>',
      term('felino', 'deprecatedTerm-admn-sts') + term('micio') + term('gatto', 'preferredTerm-admn-sts'),
    ),
    concept(term('hen'), term('pollo', 'notRecommended')),
    concept(term('Acme'), '', '<note>Do not translate.</note>'),
    concept(
      term('Big'),
      term('Grande'),
      '<descripGrp><descrip type="translatable">no</descrip></descripGrp>',
    ),
  ].join('')}</body></text></martif>`;
  const version3 = version2
    .replace(
      /martif|termEntry|langSet|n?tig/g,
      (name) => ({ martif: 'tbx', termEntry: 'conceptEntry', langSet: 'langSec' })[name] ?? 'termSec',
    )
    .replace(/<termNote type="(\w+)">(.*?)<\/termNote>/g, '<min:$1>$2</min:$1>');

  it.each([version2, version3])('gives each usable term its preferred translation %#', async (text) => {
    expect(await read('a.tbx', text)).toBe('cat=gatto kitty=gatto Acme=Acme Big=Big');
    expect(await read('a.tbx', text, { from: 'it', to: 'en' })).toBe('gatto=cat micio=cat Grande=Grande');
  });

  it('lists the languages of a termbase that lacks one', async () => {
    await expect(read('a.tbx', version2, { to: 'de' })).rejects.toThrow(/holds it-IT and en, not en and de/);
  });
});
