import { describe, expect, it } from 'vitest';
import { tmx } from '../../test/support/bilingual.ts';
import { scratch } from '../../test/support/files.ts';
import { corpusLanguages, readCorpora } from '../formats/corpora/index.ts';
import { expandPatterns } from './patterns.ts';

describe('patterns', () => {
  const path = scratch({
    'old (2)/b [x].tmx': tmx([{ en: 'dog', it: 'cane' }]),
    'old (2)/a.tmx': tmx([{ en: 'cat', it: 'gatto' }]),
    'old (2)/.hidden.tmx': '',
    'old (2)/more/c.tmx': '',
    'dev.it': 'gufo\n',
    'dev.en': 'owl\n',
  });

  it.each([
    ['old (2)/*.tmx', ['old (2)/a.tmx', 'old (2)/b [x].tmx']],
    ['old (?)/* [x].tmx', ['old (2)/b [x].tmx']],
    ['*/*/*.tmx', ['old (2)/more/c.tmx']],
    ['dev', ['dev']],
  ])('expands %s', async (pattern, names) =>
    expect(await expandPatterns([path(pattern)])).toEqual(names.map((name) => path(name))),
  );

  it.each(['*.po', 'gone/*.tmx'])('names %s, which matches nothing', (pattern) =>
    expect(expandPatterns([path(pattern)])).rejects.toThrow(`no file matches ${path(pattern)}`),
  );

  it('serves for corpora and their languages', async () => {
    const paths = [path('old (2)/*.tmx'), path('dev.*')];
    const corpora = await readCorpora(paths, await corpusLanguages(paths, {}));
    expect(corpora.flatMap(({ source }) => source)).toEqual(['cat', 'dog', 'owl']);
  });
});
