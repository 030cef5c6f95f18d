import { describe, expect, it } from 'vitest';
import { po, tmx } from '../../../test/support/bilingual.ts';
import { scratch } from '../../../test/support/files.ts';
import { corpusLanguages } from './index.ts';

const find = (files, given, names = Object.keys(files)) => corpusLanguages(names.map(scratch(files)), given);
const OPEN = { 'a.tmx': tmx([{ en: 'a', it: 'b' }], '*all*') };
const STEM = { 'a.ja': '', 'a.en.0.gz': '', 'a.txt': '', 'b.de': '' };

describe('the languages of a corpus', () => {
  it.each([
    [{ 'a.tmx': tmx([{ it: 'b', EN_us: 'a' }], 'EN') }, {}, 'en it'],
    [{ 'a.tmx': tmx([{ 'it-it': 'b', EN_us: 'a' }], 'it-IT') }, {}, 'it-IT en-US'],
    [{ 'a.tmx': tmx([{ 'en-GB': 'b', 'en-US': 'a' }], 'en-US') }, {}, 'en-US en-GB'],
    [OPEN, { to: 'EN' }, 'it EN'],
    [{ 'a.po': po('Language: it') }, { from: 'it' }, 'it en'],
    [{ 'd/it.po': po(''), 'd/a.tmx': OPEN['a.tmx'] }, {}, 'en it', ['d']],
    [{ 'a.csv': 'id,Italian,English\n' }, {}, 'it en'],
    [{ 'a.tsv': 'Target (it)\tSource (ja)\n' }, {}, 'ja it'],
    [STEM, { from: 'ja' }, 'ja en', ['a']],
    [{}, { from: 'x', to: 'y' }, 'x y', ['missing']],
  ])('completes %j given %j', async (files, given, expected, names?) => {
    const { from, to } = await find(files, given, names);
    expect(`${from} ${to}`).toBe(expected);
  });

  it.each([
    [OPEN, {}, /names en and it, but not one of them as the source\. Give --from/],
    [{ 'a.po': po('Language: it'), 'b.tmx': tmx([{ it: 'a', en: 'b' }], 'it') }, {}, /not one of them/],
    [STEM, {}, /names en and ja, but/, ['a']],
    [OPEN, { from: 'de' }, /names en and it\. Give both/],
    [{ 'it.po': po(''), 'de.po': po('') }, { from: 'en' }, /name de, en and it\. Give both/],
    [{ 'a.csv': 'cat,gatto' }, {}, /names no language/],
    [{}, {}, /cannot find the corpus/, ['a']],
  ])('refuses %j given %j', (files, given, message, names?) =>
    expect(find(files, given, names)).rejects.toThrow(message),
  );
});
