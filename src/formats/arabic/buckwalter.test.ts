import { expect, it } from 'vitest';
import { scratch } from '../../../test/support/files.ts';
import { pack, unpack } from '../../base/packed.ts';
import { Counts } from '../../text/segmenters/counts.ts';
import { learnSegmenter, loadSegmenter, showPiece } from '../../text/segmenters/index.ts';
import { readBuckwalter } from './buckwalter.ts';

/** A model-written dictionary in the analyser's format. */
const FILES = {
  dictPrefixes:
    '; prefixes\n\t\tbare\t\nb\tbi\twith\t<pos>bi/PREP+</pos>\nwAl\twaAl\tthe\t<pos>wa/CONJ+Al/DET+</pos>\n',
  dictStems:
    ';; nouns\nzmrd\tzumur~ud\tNgem\temerald\n\nwrdy\twarodiy~\tNcolour\tpink\n>fyAl\t>afoyAl\tNgem\télephants\n',
  dictSuffixes: '\t\tend\t\nthm\tathm\towned\t<pos>+at/FEM+hum/POSS_PRON</pos>\n',
  tableAB: 'bare Ngem\nbare Ncolour\nwith Ngem\nthe Ngem\n',
  tableAC: 'bare end\nwith end\nwith owned\nthe end\n',
  tableBC: 'Ngem end\nNgem owned\nNcolour end\n',
};

it('splits by the dictionary where it knows a word, and by the grammar elsewhere', async () => {
  const corpus = new Counts();
  for (const word of ['ورد', 'الورد', 'وردك']) corpus.add(word, 1);
  const splits = (dictionary) => {
    const segmenter = loadSegmenter(unpack(pack(learnSegmenter('buckwalter', { corpus, dictionary }))));
    return ['وردي', 'بزمردتهم', 'والافيال', 'بالورد'].map((word) =>
      segmenter
        .split(word)
        .map(({ text }) => showPiece(text))
        .join(' '),
    );
  };
  expect(splits(await readBuckwalter(scratch(FILES)()))).toEqual([
    'وردي',
    'ب+ زمردة +هم',
    'و+ ال+ افيال',
    'ب+ ال+ ورد',
  ]);
  expect(splits(undefined)[0]).toBe('ورد +ي');
});

it.each(['\r\n', '\r'])('reads files with a byte-order mark, %j and names in another case', async (end) => {
  const saved = Object.entries(FILES).map(([name, text]) => [
    `${name.toLowerCase()}.txt`,
    `\ufeff${text.replaceAll('\n', end)}`,
  ]);
  expect(await readBuckwalter(scratch(Object.fromEntries(saved))())).toEqual(
    await readBuckwalter(scratch(FILES)()),
  );
});

it.each([
  [{ dictStems: 'ktb\tkatab\tPV\twrite\nqlm qalam N\n' }, /dictStems, line 2: .*tabs/],
  [{ dictStems: 'كتب\tkatab\tPV\twrite\n' }, /dictStems, line 1: .*transliteration/],
  [{ tableAC: 'bare\n' }, /tableAC, line 1: expected two categories/],
  [{ tableBC: '; nothing\n' }, /tableBC has no entries/],
])('names the fault in %o', async (change, message) => {
  await expect(readBuckwalter(scratch({ ...FILES, ...change })())).rejects.toThrow(message);
});

it('names what is missing', async () => {
  const path = scratch({ dictPrefixes: '' });
  await expect(readBuckwalter(path())).rejects.toThrow('has no dictStems');
  await expect(readBuckwalter(path('none'))).rejects.toThrow('no such file or folder');
});
