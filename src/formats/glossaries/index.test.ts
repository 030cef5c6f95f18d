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
  return entries
    .map(({ source, target, forbidden, forms = [] }) =>
      [`${source}${forbidden ? '≠' : '='}${target}`, ...forms].join('/'),
    )
    .join(' ');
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

  it.each([
    ['a.csv', 'en,it,Status\ncat,gatto,Approved\ncat,micio,Deprecated\n,bestia,Forbidden'],
    [
      'a.csv',
      'en,it,Status (fr),Source status,it status\ncat,gatto,obsolete,obsolete,\ncat,micio,,,obsolete\n,bestia,,,forbidden',
    ],
    ['a.csv', 'Source;Target;Forbidden\r\ncat;gatto;no\r\ncat;micio;TRUE\r\n;bestia;x\r\n'],
    ['a.csv', 'en,Do not use,it\ncat,micio,gatto\n,bestia,\n'],
    ['a.tsv', 'cat\tgatto\ncat\tmicio\tforbidden\n\tbestia\tdo not use\n'],
    [
      'a.json',
      '[{"source":"cat","target":"gatto"},{"source":"cat","target":"micio","forbidden":true},{"target":"bestia","forbidden":true}]',
    ],
  ])('reads forbidden terms in %s %#', async (name, content) => {
    expect(await read(name, content)).toBe('cat=gatto cat≠micio ≠bestia');
  });

  it('reads a list of forbidden words, and a column of forms', async () => {
    expect(await read('a.txt', 'Forbidden terms\nmicio\nbestia\n')).toBe('≠micio ≠bestia');
    expect(await read('a.csv', 'en,it,Plural\narm,braccio,braccia; bracci\n')).toBe(
      'arm=braccio/braccia/bracci',
    );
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
    expect(await read('a.tbx', text)).toBe(
      'cat=gatto cat≠felino kitty=gatto kitty≠felino hen≠pollo Acme=Acme Big=Big',
    );
    expect(await read('a.tbx', text, { from: 'it', to: 'en' })).toBe(
      'micio=cat micio≠puss gatto=cat gatto≠puss Grande=Grande',
    );
  });

  it("reads MultiTerm's own XML, which is in UTF-16", async () => {
    const term = (text, status) =>
      `<termGrp><term>${text}</term><descripGrp><descrip type="Status">${status}</descrip></descripGrp></termGrp>`;
    const xml = `<?xml version="1.0" encoding="UTF-16" ?><mtf><conceptGrp><concept>1</concept>
      <languageGrp><language type="English" lang="EN-GB"/>${term('cat', '')}</languageGrp>
      <languageGrp><language type="Italiano" lang="IT"/>${term('micio', 'Forbidden')}${term('gatto', 'New')}</languageGrp>
      </conceptGrp></mtf>`;
    expect(await read('a.xml', Buffer.from(`\ufeff${xml}`, 'utf16le'))).toBe('cat=gatto cat≠micio');
  });

  it("takes a noun's translation before a verb's, and a pair that its concept forbids", async () => {
    const as = (text, kind) =>
      `<ntig><termGrp><term>${text}</term><termNote type="partOfSpeech">${kind}</termNote></termGrp></ntig>`;
    const concepts = [
      concept(as('file', 'Verb'), as('archiviare', 'Verb')),
      concept(as('file', 'Noun'), as('documento', 'Noun')),
      concept(term('file'), term('lima'), '<termNote type="administrativeStatus">forbidden</termNote>'),
    ];
    expect(await read('a.tbx', `<martif>${concepts.join('')}</martif>`)).toBe('file=documento file≠lima');
  });

  it('lists the languages of a termbase that lacks one', async () => {
    await expect(read('a.tbx', version2, { to: 'de' })).rejects.toThrow(/holds it-IT and en, not en and de/);
  });
});
