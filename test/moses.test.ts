import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { render } from '../src/batch/render.ts';
import { loadModel, saveManifest } from '../src/store/model-folder.ts';
import { exportMoses, importMoses, train, Translator } from '../src/index.ts';
import { tsuji } from './support/cli.ts';
import { scratch } from './support/files.ts';
import { RECIPES, TINY_PAIRS, tinyModel, tsv } from './support/tiny-model.ts';

/** Every word has probability 1/10, whatever comes before it. */
const ARPA = `\\data\\\nngram 1=6\nngram 2=1\n\n\\1-grams:
${['<unk>', '<s>', '</s>', 'x', 'y', 'z'].map((word) => `-1\t${word}\t0\n`).join('')}
\\2-grams:\n-1\tx y\n\n\\end\\\n`;

const ini = (sections, features, weights) => `${sections}
[feature]
UnknownWordPenalty
WordPenalty
PhrasePenalty # a comment
PhraseDictionaryMemory name=TM num-features=2 path=table input-factor=0 output-factor=0
KENLM name=LM0 factor=0 path=lm order=2
${features}
[weight]
WordPenalty0= -1
PhrasePenalty0= 0.25
TM= 0.5 0.125
LM0= 0.5
${weights}
`;

const PHRASE = {
  'moses.ini': ini(
    '[mapping]\n0 T 0\n[distortion-limit]\n6',
    'Distortion\nLexicalReordering name=LR num-features=6 type=wbe-msd-bidirectional-fe-allff path=order',
    'Distortion0= 0.0625\nLR= 1 2 3 4 5 6',
  ),
  table:
    'a ||| x ||| 0.5 1 ||| 0-0\nb ||| y ||| 0.25 0.5 ||| 0-0 ||| 9 9 7\na ||| z ||| 0 1\n7 ||| z ||| 1 1\n',
  'order.gz': gzipSync('a ||| x ||| 0.1 0.9 0.1 0.1 0.1 0.1\nb ||| y ||| 0.1 0.1 0.8 0.1 0.7 0.1\n'),
  lm: ARPA,
};

const CHART = {
  'moses.ini': ini(
    '[mapping]\n0 T 0\n1 T 1\n[search-algorithm]\n3\n[max-chart-span]\n3\n1000',
    'PhraseDictionaryMemory name=Glue num-features=1 path=glue',
    'Glue= -2',
  ),
  table: `a [X] ||| x [X] ||| 0.5 1 ||| 0-0
b [X] ||| y [X] ||| 0.25 1 ||| 0-0
[X][X] of [X][X] [X] ||| [X][X] z [X][X] [X] ||| 0.5 1 ||| 0-2 1-1 2-0
a a a a [X] ||| z z z z z [X] ||| 1 1 ||| 0-0
`,
  glue: `<s> [X] ||| <s> [S] ||| 1 ||| 0-0 ||| 0
[X][S] </s> [X] ||| [X][S] </s> [S] ||| 1 ||| 0-0 1-1 ||| 0
[X][S] [X][X] [X] ||| [X][S] [X][X] [S] ||| 2 ||| 0-0 1-1 ||| 0
`,
  lm: ARPA,
};

async function imported(ini) {
  const out = scratch()('model');
  await importMoses({ ini, from: 'it', to: 'en', out });
  return out;
}
const fromFiles = (files) => imported(scratch(files)('moses.ini'));
const open = async (files) => Translator.load(await fromFiles(files));
const ln = Math.log;
/** The word penalty and the language model, with the end of the sentence. */
const wordScore = (words) => words + 0.5 * (words + 1) * ln(0.1);

describe('import', () => {
  test('scores phrases, jumps and orientations as Moses does', async () => {
    const best = (await open(PHRASE)).explain('a b');
    expect(best.text).toBe('y x');
    const rules = 0.5 * ln(0.5 * 0.25) + 0.125 * ln(0.5) + 2 * 0.25;
    const order = -3 * 0.0625 + 3 * ln(0.8) + 2 * ln(0.9) + 5 * ln(0.7);
    expect(best.score).toBeCloseTo(wordScore(2) + rules + order, 5);
    expect(best.phrases.map(({ occurrences }) => occurrences)).toEqual([7, 1]);
  });

  test('floors a zero score, and counts a copied word as a phrase', async () => {
    const translator = await open({ ...PHRASE, 'moses.ini': `${PHRASE['moses.ini']}[beam-threshold]\n0` });
    const [, floored] = translator.alternatives('a', 2);
    expect(floored.score).toBeCloseTo(wordScore(1) + 0.25 - 50, 5);
    expect(translator.explain('q').score).toBeCloseTo(wordScore(1) + 0.25 - 100, 5);
  });

  test('takes a line for one sentence, and lets rules change numbers', async () => {
    const translator = await open(PHRASE);
    expect(translator.translate('7')).toBe('z');
    expect(translator.explain('q . q').features.lm).toBeCloseTo(4 * ln(0.1), 5);
  });

  test('pairs nonterminals by their links, weighs glue, and limits every rule to the span', async () => {
    const translator = await open(CHART);
    const best = translator.explain('a of b');
    expect(best.text).toBe('y z x');
    expect(best.score).toBeCloseTo(wordScore(3) + 0.5 * ln(0.5 * 0.25 * 0.5) + 4 * 0.25 - 2 * ln(2), 5);
    expect(translator.translate('a a a a')).toBe('x x x x');
  });

  test('reads files as Windows saves them', async () => {
    const windows = (text) => `\ufeff${text.replaceAll('\n', ' \r\n')}\r\n`;
    const saved = { ...PHRASE, 'moses.ini': windows(PHRASE['moses.ini']), table: windows(PHRASE.table) };
    expect((await loadModel(await fromFiles(saved))).manifest).toEqual(
      (await loadModel(await fromFiles(PHRASE))).manifest,
    );
  });

  test('reads a table whose lines end with CR alone', async () => {
    const saved = { ...PHRASE, table: PHRASE.table.replaceAll('\n', '\r') };
    expect((await loadModel(await fromFiles(saved))).manifest).toEqual(
      (await loadModel(await fromFiles(PHRASE))).manifest,
    );
  });

  test('gives a model that learns the words of a correction', async () => {
    const translator = await open(PHRASE);
    translator.learn({ source: 'a q b', target: 'x new y' });
    expect(translator.translate('q')).toBe('new');
  });

  test.each([
    [PHRASE, 'moses.ini', 'Distortion\n', 'OpSequenceModel\n', /line 11: the feature OpSequenceModel is not/],
    [PHRASE, 'moses.ini', 'wbe-msd', 'hier-mslr', /LexicalReordering with type=hier-mslr\S+ is not/],
    [PHRASE, 'moses.ini', 'output-factor=0', 'output-factor=0,1', /output-factor=0,1 is not/],
    [PHRASE, 'moses.ini', '[distortion-limit]', '[drop-unknown]', /\[drop-unknown\] is not/],
    [PHRASE, 'moses.ini', '0 T 0', '0 T 0\n0 G 0', /\[mapping\] 0 G 0 is not/],
    [PHRASE, 'moses.ini', 'LM0= 0.5', 'LM0= 0\nLM0= 0.5', /LM0 is given twice/],
    [PHRASE, 'moses.ini', 'LM0= 0.5', 'LM0= NaN', /weights of LM0 must be numbers/],
    [PHRASE, 'moses.ini', 'LM0= 0.5', 'LM0= 0.5\nWT_a~x= 1', /WT_a~x has no feature/],
    [PHRASE, 'moses.ini', 'TM= 0.5 0.125', 'TM= 0.5', /has 1 for TM, which needs 2/],
    [PHRASE, 'moses.ini', 'path=lm', 'path=gone', /LM0, gone, does not exist/],
    [PHRASE, 'lm', '\\data\\', 'mmap lm http', /KenLM's binary format/],
    [PHRASE, 'table', '0.25 0.5', '0,25 0,5', /table, line 2: expected a score/],
    [PHRASE, 'table', '0.25 0.5', '0.25', /table, line 2: there are 1 scores/],
    [PHRASE, 'table', /\n(?!$)/g, '\r', /line 1: the lines end with CR alone/],
    [PHRASE, 'table', '0-0', '0-1', /table, line 1: "0-1" is not a link/],
    [PHRASE, 'table', PHRASE.table, CHART.table, /needs \[search-algorithm\] 3/],
    [CHART, 'table', 'x [X]', 'x [NP]', /line 1: the label \[NP\]/],
    [CHART, 'table', '0-2 1-1', '1-1', /line 3: each nonterminal must be linked/],
    [CHART, 'table', 'of', 'of [X][X]', /more than two nonterminals/],
    [CHART, 'glue', '[X][S] [X][X] [S]', '[X][X] [X][S] [S]', /glue, line 3: only the three rules/],
  ])('refuses by name (%#)', async (files, name, from, to, message) => {
    await expect(fromFiles({ ...files, [name]: files[name].replace(from, to) })).rejects.toThrow(message);
  });
});

describe('XML markup', () => {
  const translate = async (line) => render(await open(CHART), line, 4, { xmlInput: true }).text;

  test('forces a translation in its place alone', async () => {
    expect(await translate('a <n translation="the z" prob="0.5">a</n> a')).toBe('x the z x');
    expect(await translate('<n english=\'z\'>b b</n>of<n translation="new"> q </n>')).toBe('new z z');
  });

  test.each([
    ['a <wall/> b', /line 5: <wall\/> is not/],
    ['<zone> a </zone>', /<zone> is not/],
    ['<n translation="x">a', /<n translation="x"> is not/],
    ['<n translation="x||y">a</n>', /choice of translations/],
    ['<n translation="">a</n>', /empty translation/],
  ])('refuses %s', (line, message) => expect(translate(line)).rejects.toThrow(message));
});

describe('export', () => {
  const tokens = (text) =>
    text
      .toLowerCase()
      .match(/\p{L}+|[^\p{L}\s.!?\d%]/gu)
      ?.join(' ') ?? '';
  const pairs = TINY_PAIRS.map((pair) => pair.slice(0, 2).map(tokens));
  const lines = pairs.slice(0, 20).map(([source], at) => `${source} ${pairs[at + 20][0]} qqq`);

  async function pretokenized(recipe, corpus) {
    const path = scratch({ 'train.tsv': tsv(corpus), 'dev.tsv': 'zzz\tyyy\n' });
    const options = { corpus: path('train.tsv'), dev: path('dev.tsv'), from: 'it', to: 'en', threads: 1 };
    await train({
      ...options,
      out: path('model'),
      pretokenized: true,
      recipe: { ...recipe, tuning: { rounds: 1 } },
    });
    return path('model');
  }

  async function roundTrip(model) {
    const out = scratch()('moses');
    const { escaped } = await exportMoses({ model, out });
    return { escaped, again: await Translator.load(await imported(`${out}/moses.ini`)) };
  }

  test.each(['phrase', 'chart'])('a %s model translates the same when imported again', async (kind) => {
    const model = await pretokenized(RECIPES[kind], pairs);
    const { escaped, again } = await roundTrip(model);
    expect(escaped).toBe(false);
    const original = await Translator.load(model, { memory: false });
    for (const line of lines) {
      const [own, other] = [original, again].map((translator) => translator.explain(line));
      expect(other.text).toBe(own.text);
      expect(other.score).toBeCloseTo(own.score, 3);
    }
  });

  test("escapes words that are Moses's syntax", async () => {
    const { escaped, again } = await roundTrip(
      await pretokenized(RECIPES.phrase, [['a ||| [X]', '& | [y]']]),
    );
    expect(escaped).toBe(true);
    expect(again.translate('a &#124;&#124;&#124; &#91;X&#93;')).toBe('&amp; &#124; &#91;y&#93;');
  });

  test('escapes a model of raw text', async () => {
    const { again } = await roundTrip(await tinyModel(RECIPES.phrase, { pairs: [['uno', '&']] }));
    expect(again.translate('uno')).toBe('&amp;');
  });

  test('refuses by name what Moses cannot run, and a folder that is in use', async () => {
    const model = await fromFiles(PHRASE);
    const { manifest } = await loadModel(model);
    const change = (keys) => saveManifest(model, { ...manifest, recipe: { ...manifest.recipe, ...keys } });
    const out = scratch()('moses');
    await change({ features: ['null-word'], search: { type: 'phrase', maxVacancies: 3 } });
    await expect(exportMoses({ model, out, searchOnly: true })).rejects.toThrow(
      /null-word, search.maxVacancies/,
    );
    await change({ restore: {} });
    await expect(exportMoses({ model, out })).rejects.toThrow(/restore. Give --search-only/);
    expect(existsSync(out)).toBe(false);
    await exportMoses({ model, out, searchOnly: true });
    await expect(exportMoses({ model, out, searchOnly: true })).rejects.toThrow(/is not empty/);
    expect(readdirSync(out).sort()).toEqual(['lm.arpa', 'moses.ini', 'reordering-table', 'rule-table']);
  });
});

describe('links made elsewhere', () => {
  async function trainOn(corpus, links, options = {}) {
    const path = scratch({ 'train.tsv': tsv(corpus), links });
    const given = { corpus: path('train.tsv'), alignments: path('links'), pretokenized: true, ...options };
    await train({
      ...given,
      from: 'it',
      to: 'en',
      out: path('model'),
      recipe: { extends: 'baseline', tuning: { rounds: 1 } },
      threads: 1,
    });
    await exportMoses({ model: path('model'), out: path('moses') });
    const rules = readFileSync(path('moses/rule-table'), 'utf8').trimEnd().split('\n');
    return rules.map((rule) => rule.split(' ||| ').slice(0, 2)).filter(([source]) => !source.includes(' '));
  }

  test('stay with their pairs when others are skipped or held out', async () => {
    const numbers = Array.from({ length: 600 }, (_, at) =>
      at.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit]),
    );
    const isCrossed = (at) => at % 3 === 0;
    const corpus = numbers.map((n, at) => [`a${n} b${n}`, isCrossed(at) ? `B${n} A${n}` : `A${n} B${n}`]);
    const links = numbers.map((_, at) => (isCrossed(at) ? '1-0 0-1\n' : '0-0 1-1\n'));
    const rules = await trainOn([['a', ''], ...corpus], `\n${links.join('')}`);
    expect(rules).toHaveLength(1200);
    expect(rules.filter(([source, target]) => source !== target.toLowerCase())).toEqual([]);
  });

  test.each([
    ['0-0\n', {}, /has 1 lines, but the corpus has 2 pairs/],
    ['0-0\n0-1\n', {}, /line 2: 0-1 lies outside its pair/],
    ['0-0\n0-0\n', { pretokenized: false }, /needs --pretokenized/],
  ])('are checked (%#)', async (links, options, message) => {
    await expect(
      trainOn(
        [
          ['a', 'x'],
          ['b c', 'y'],
        ],
        links,
        options,
      ),
    ).rejects.toThrow(message);
  });
});

test('the commands import, list translations as Moses does, and export', () => {
  const path = scratch(CHART);
  expect(
    tsuji(['import', path('moses.ini'), '--from', 'it', '--to', 'en', '--out', path('model')]).status,
  ).toBe(0);
  const { stdout } = tsuji(
    ['translate', path('model'), '--nbest', '1', '--nbest-format', 'moses', '--threads', '1'],
    'a\n|||\n',
  );
  const [first, second] = stdout.split('\n').map((line) => line.split(' ||| '));
  expect(first.slice(0, 2)).toEqual(['0', 'x']);
  expect(first[2]).toMatch(/^score1= -0.693147 score2= 0 lm= -4.60517 words= 1 /);
  expect(Number(first[3])).toBeCloseTo(wordScore(1) + 0.5 * ln(0.5) + 2 * 0.25 - 2 * ln(2), 4);
  expect(second.slice(0, 2)).toEqual(['1', '&#124;&#124;&#124;']);
  expect(tsuji(['export', path('model'), '--out', path('again')]).stderr).toMatch(/moses -f moses.ini/);
});
