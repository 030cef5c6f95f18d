import { describe, expect, it } from 'vitest';
import { po, readPairs, tmx } from '../../../test/support/bilingual.ts';

describe('folders', () => {
  it.each(['C', 'POSIX', 'C.UTF-8'])('takes originals in the locale %s for English', async (locale) => {
    const files = { 'd/it.po': po(`Language: it\\nX-Source-Language: ${locale}`) };
    expect(await readPairs(files, {}, 'd')).toEqual({ pairs: [['cat', 'gatto']], notes: [] });
  });

  it('reads each file in the two languages once, and says what it left out', async () => {
    const files = {
      'd/a.tmx': tmx([{ en: 'hen', it: 'gallina' }, { en: 'fox' }]),
      'd/b.tsv': 'dog\tcane\n\nowl\t\n',
      'd/c.csv': 'en,fr\ndog,chien',
      'd/po/de.po': po(''),
      'd/po/it.po': po('Language: it_CH'),
      'd/po/it.gmo': 'not read',
      'd/.git/x.tmx': 'not read',
      'd/~$a.xlsx': 'not read',
    };
    expect(await readPairs(files, {}, 'd')).toEqual({
      pairs: [
        ['hen', 'gallina'],
        ['dog', 'cane'],
        ['cat', 'gatto'],
      ],
      notes: [
        'd: read 3 files; left out copies, other languages and other formats: c.csv, po/de.po and po/it.gmo',
        'd: read 3 pairs; left out 2 untranslated units',
        'd: it and it-CH all count as it',
      ],
    });
  });

  it.each([
    [{ 'd/de.po': po('') }, /has no TMX, .* file in en and it\. .*de\.po holds en and de/],
    [{ 'd/a.en': '', 'd/a.it': '', 'd/sizes.csv': 'train,big' }, /Name a corpus in it/],
    [{ 'd/a.txt': '' }, /has no TMX/],
    [{ 'd/it.po': po(''), 'd/z.tmx': '<tmx>' }, /z\.tmx, line 1, column 5/],
  ])('refuses %j', (files, message) => expect(readPairs(files, {}, 'd')).rejects.toThrow(message));
});
