import { expect, it } from 'vitest';
import { scratch } from '../../../test/support/files.ts';
import { readGoldSegmentation } from './gold-segmentation.ts';

const read = async (text) =>
  (await readGoldSegmentation(scratch({ gold: text })('gold'))).map(
    ({ word, pieces }) => `${word}=${pieces.join('+')}`,
  );

const row = (id, form, misc = '_') => [id, form, ...Array(7).fill('_'), misc].join('\t');

it('reads multiword tokens and touching tokens of CoNLL-U', async () => {
  const touching = 'Gloss=x|SpaceAfter=No';
  const lines = [
    '# text = a+b',
    ...[row('1-2', 'للبيت'), row(1, 'ل'), row(2, 'البيت'), row(3, '"', touching)],
    ...[
      row(4, 'وَ', touching),
      row(5, 'أخذ', touching),
      row('5.1', 'هو'),
      row(6, 'ه', touching),
      row(7, '.'),
      '',
    ],
    ...[
      row(1, 'قلم', touching),
      '',
      row(1, 'في'),
      row('2-3', 'بيته', touching),
      row(2, 'بيت'),
      row(3, 'ه'),
      row(4, '.'),
    ],
  ];
  expect(await read(lines.join('\r\n'))).toEqual([
    'للبيت=ل+البيت',
    'واخذه=و+اخذ+ه',
    'قلم=قلم',
    'في=في',
    'بيته=بيت+ه',
  ]);
});

it.each([
  ['prose', 'و+قلم+ه، في 3 ال+بيت.\n'],
  ['spaced marks', 'و+ قلم +ه, في ال+ بيت\n'],
  ['a table with tags', '\ufeffGold\n\nword\ttag\nو+قلم+ه\tCONJ+NOUN+PRON\nفي\tPREP\n\t\nال+بيت\tDET+NOUN\n'],
  ['a table with the words unsplit', 'وقلمه\tو+قلم+ه\nفي\tفي\nالبيت\tال+بيت\n'],
  ['a table with CR line ends', 'و+قلم+ه\tNOUN\rفي\tPREP\rال+بيت\tNOUN\r'],
  ['a table with semicolons', '"وقلمه";"و+قلم+ه"\nفي;في\nالبيت;ال+بيت\n'],
])('reads %s', async (_, text) => {
  expect(await read(text)).toEqual(['وقلمه=و+قلم+ه', 'في=في', 'البيت=ال+بيت']);
});

it('spells respelt pieces as the word is written', async () => {
  const words = await read('ل+ال+بيت و+ل+ال+لغ+ة سيارة+ه على+ه الى+ي يرى+ها');
  expect(words.map((entry) => entry.split('=')[0])).toEqual([
    'للبيت',
    'وللغة',
    'سيارته',
    'عليه',
    'الي',
    'يراها',
  ]);
});

it('refuses text with no cuts, and broken CoNLL-U', async () => {
  await expect(read('قلم في البيت\n')).rejects.toThrow('has no segmented Arabic word');
  await expect(read(`${row(1, 'قلم')}\n2 في\n`)).rejects.toThrow('line 2: a line of CoNLL-U');
});
