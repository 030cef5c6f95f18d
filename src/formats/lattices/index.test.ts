import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { hasShared, scratch, shared } from '../../../test/support/files.ts';
import { UserError } from '../../base/errors.ts';
import { bestPath, labelsOf } from '../../lattice/graph.ts';
import { formatPlf } from './plf.ts';
import { LATTICE_FORMATS, readLattices } from './index.ts';

async function collect(path, format, options?) {
  const items = [];
  for await (const batch of readLattices(path, format, options)) items.push(...batch);
  return items;
}
const items = (format, content, options?) => collect(scratch({ in: content })('in'), format, options);

function paths(graph, node = 0) {
  const arcs = graph.filter(({ from }) => from === node);
  if (arcs.length === 0) return [{ words: [], score: 0 }];
  return arcs.flatMap(({ to, label, score }) =>
    paths(graph, to).map((rest) => ({
      words: label ? [label, ...rest.words] : rest.words,
      score: score + rest.score,
    })),
  );
}

/** Each lattice as its paths and their scores, best first, or as its message from the line number on. */
async function read(format, content, options?) {
  return (await items(format, content, options)).map((item) => {
    if (item instanceof UserError) return item.message.replace(/^.*?in, /, '');
    if (item.length === 0) return '';
    const listed = paths(item).sort((a, b) => b.score - a.score);
    return listed.map(({ words, score }) => `${words.join(' ')} ${Number(score.toFixed(2))}`).join(' | ');
  });
}

const RIVALS = 'a b -0.29 | c -1.39';
const plf = (first, second) => `((('a',${first},1),('c',${second},2),),(('b',${first > 0 ? 1 : 0},1),),)\n`;
const SAMPLES = {
  plf: plf(0.75, 0.25),
  cn: 'a 0.75 *EPS* 0.25\nb 1\n\n',
  slf: 'VERSION=1.0\nN=3 L=3\nI=0\nI=1\nI=2\nJ=0 S=0 E=1 W=a l=-0.29\nJ=1 S=1 E=2 W=b\nJ=2 S=0 E=2 W=c l=-1.39\n',
  kaldi: 'u1\n0 1 a 0.29,0,1_2\n0 2 c 1.39,0,\n1 2 b\n2\n\n',
  mesh: 'name u1\nnumaligns 2\nposterior 4\nalign 0 a 3 *DELETE* 1\ninfo 0 a 0 1 0 0 : :\nalign 1 b 4\nreference 1 b\n',
};
const EXPECTED = {
  plf: RIVALS,
  cn: 'a b -0.29 | b -1.39',
  slf: RIVALS,
  kaldi: RIVALS,
  mesh: 'a b -0.29 | b -1.39',
};

describe.each(LATTICE_FORMATS)('every format: %s', (format) => {
  const [sample, expected] = [SAMPLES[format], EXPECTED[format]];

  it('reads the same however the file is saved', async () => {
    const twice = sample + sample;
    const forms = [
      twice,
      twice.trimEnd(),
      `\ufeff${twice.replaceAll('\n', ' \r\n')}`,
      twice.replaceAll(' ', '\t'),
      gzipSync(twice),
    ];
    for (const form of forms) expect(await read(format, form)).toEqual([expected, expected]);
    expect(await read(format, '')).toEqual([]);
  });

  it('keeps its neighbours in place when a lattice is damaged', async () => {
    const damage = fc.tuple(
      fc.nat(sample.trimEnd().length - 1),
      fc.constantFrom('x', '-', '9', '(', '"', '=', '\\', ' x '),
    );
    await fc.assert(
      fc.asyncProperty(damage, async ([at, text]) => {
        fc.pre(
          sample[at] !== '\n' && at > sample.indexOf('\n') - (format === 'plf' || format === 'cn' ? 99 : 0),
        );
        const found = await read(format, sample + sample.slice(0, at) + text + sample.slice(at + 1) + sample);
        expect(found).toEqual([expected, expect.any(String), expected]);
      }),
      { numRuns: 60 },
    );
  });
});

it.each([
  ['plf', "((('a',1,0),),)\n", 'line 2: lattice 2: "a" has a jump of 0'],
  ['plf', "((('a',1,2),),)\n", 'jumps past the end'],
  ['plf', "((('a',1,-1),),)\n", 'must be a whole number'],
  ['plf', "((('a',2),),)\n", 'the jump of "a" is missing'],
  ['plf', "((('a',nan,1),),)\n", 'finite'],
  ['plf', "((('a',1,1e999,1),),)\n", 'finite'],
  ['plf', "((('a',1,1),),(),)\n", 'no path'],
  ['plf', '((( hi\n', 'expected a word in quotes'],
  ['plf', "((('a',1,1),)\n", 'found the end of the line'],
  ['plf', plf(-1, -2), 'look like logs'],
  ['cn', 'a 1\nb\n\n', 'line 5: lattice 2: the score of "b" is missing'],
  ['cn', 'a 0,5 b 0,5\n\n', 'finite number, such as 0.25'],
  ['cn', 'a 1\rb 1\n\n', 'CR alone'],
  ['slf', 'N=2 L=2\nJ=0 S=0 E=1\nJ=1 S=1 E=0\n', 'line 9: lattice 2: its arcs form a cycle'],
  ['slf', 'N=2 L=1\nJ=0 S=0 E=2\n', 'line 10: lattice 2: E=2 is past the end'],
  ['slf', 'N=2 L=2\nJ=0 S=0 E=1\n', 'cut short'],
  ['slf', 'N=2 L=1\nJ=0 S=0 E=1 a=-inf\n', 'finite'],
  ['slf', 'N=3 L=2\nJ=0 S=0 E=1\nJ=1 S=0 E=2\n', 'end='],
  ['slf', 'N=2 L=1\nJ=0 S=0 E=1 W=caf\\351\n', '--encoding'],
  ['slf', 'SUBLAT=x\nN=1 L=0\nI=0\n.\nN=1 L=0\nI=0 L=x\n', 'sub-lattices'],
  ['slf', 'N=9000000 L=1\nJ=0 S=0 E=1\n', 'line 9: lattice 2: it has more than 100,000 nodes'],
  ['kaldi', 'u\n0 1 a\n1 0 b\n1\n\n', 'line 7: lattice 2: its arcs form a cycle'],
  ['kaldi', 'u\n0 1 a\n\n', 'no path'],
  ['kaldi', 'u\n0 1 a 1,Infinity,\n1\n\n', 'line 8: lattice 2: the acoustic cost'],
  ['kaldi', 'u\n0 1 a\nrubbish\n1\n\n', 'expected an arc'],
  ['kaldi', 'u [ a 1 ] [ b 1\n', 'lacks a bracket'],
  ['mesh', 'numaligns 2\nalign 0 a 1\n', '"align 1" is missing'],
  ['mesh', 'numaligns 1\nalign 1 a 1\n', 'line 9: lattice 2: position 1 is past the end'],
  ['mesh', 'name x\nalign 0 a -1\n', 'negative'],
  ['mesh', 'version 2\nname x\ninitial 0\nfinal 1\nnode 0 NULL 0 1 1 1\n', 'not a mesh'],
])('refuses one lattice alone: %s %j', async (format, bad, message) => {
  const found = await read(format, SAMPLES[format] + bad + SAMPLES[format]);
  expect(found).toEqual([EXPECTED[format], expect.stringContaining(message), EXPECTED[format]]);
});

it.each([
  ['plf', '()\n\n'],
  ['cn', '\n\n'],
  ['slf', 'VERSION=1.0\nN=0 L=0\nVERSION=1.0\nN=1 L=0\nI=0\n'],
  ['kaldi', 'u\n\n7\n\n'],
  ['kaldi', 'u\nv\n'],
  ['mesh', 'name u\nnumaligns 0\nname v\nnumaligns 0\n'],
])('keeps the places of empty lattices: %s %j', async (format, empty) => {
  expect(await read(format, empty + SAMPLES[format])).toEqual(['', '', EXPECTED[format]]);
});

it('refuses a lattice at the line where it grows too large', async () => {
  const found = await read('cn', `${'a 1\n'.repeat(100_010)}\n${SAMPLES.cn}`);
  expect(found).toEqual([expect.stringContaining('line 100000: lattice 1: it has more than'), EXPECTED.cn]);
});

it('refuses an option that the format would ignore', async () => {
  await expect(read('mesh', '', { scores: 'log' })).rejects.toThrow('--scores does not apply');
});

describe('PLF', () => {
  it('reads quotes, further scores, epsilons and arcs without jumps', async () => {
    const line = String.raw`( (("it's", 5e-1, -7, x=2, 1)), (('\'\\', 1)), (('*EPS*',1,1),), (('<s> (2),',1,1)) )`;
    expect(await read('plf', line)).toEqual([String.raw`it's '\ <s> (2), -0.69`]);
  });

  it('drops dead ends and unreachable nodes', async () => {
    expect(await read('plf', "((('a',0,3),('x',0,1),),(),(('y',0,1),),)")).toEqual(['a 0']);
  });

  it('lets the first clear lattice decide for the whole file', async () => {
    const unclear = plf(0.9, 0.8);
    expect(await read('plf', unclear + plf(-0.29, -1.39))).toEqual(['a b 1.9 | c 0.8', RIVALS]);
    expect(await read('plf', unclear + SAMPLES.plf)).toEqual(['a b -0.11 | c -0.22', RIVALS]);
    expect(await read('plf', plf(0, 0) + plf(1, 1))).toEqual(['a b 0 | c 0', 'a b 0 | c 0']);
    expect(await read('plf', plf(1, 0))).toEqual(['a b 0 | c -100']);
  });

  it('names --scores only where the reading matters', async () => {
    const file = `${plf(0.9, 0.8)}((('a',0,1),),)\n((('a',1,1),),)\n`;
    expect(await read('plf', file)).toEqual([expect.stringMatching(/ambiguous.*--scores/), 'a 0', 'a 0']);
    expect((await read('plf', file, { scores: 'log' }))[0]).toBe('a b 1.9 | c 0.8');
    expect((await read('plf', file, { scores: 'probability' }))[0]).toBe('a b -0.11 | c -0.22');
  });

  it('reads back the posteriors that it writes', async () => {
    const [graph] = await items('kaldi', "u\n0 1 it's 3000.2877,0\n0 2 \\ 3001.3863,0\n1 2 <eps>\n2\n");
    expect(await read('plf', formatPlf(graph))).toEqual(["it's -0.29 | \\ -1.39"]);
  });
});

it('takes the scores of a confusion network as probabilities unless one is negative', async () => {
  expect(await read('cn', 'a 0.9 b 0.8')).toEqual(['a -0.11 | b -0.22']);
  expect(await read('cn', 'a 0\n\na -1 b -2')).toEqual(['a 0', 'a -1 | b -2']);
});

describe('SLF', () => {
  const scaled = `base=10 lmscale=10 wdpenalty=-5\nNODES=4 LINKS=4\nI=0 WORD=so\nI=1 WORD=a\nI=2 WORD=b\nI=3 WORD=!NULL
J=0 START=0 END=1 acoustic=-10 language=-1\nJ=1 START=0 END=2 acoustic=-25\nJ=2 S=1 E=3\nJ=3 S=2 E=3`;

  it('reads long names and words on nodes, and scales the scores', async () => {
    // (-10 - 10 - 5) / 10 and (-25 - 5) / 10, times ln 10.
    expect(await read('slf', scaled)).toEqual(['so a -5.76 | so b -6.91']);
    expect(await read('slf', scaled, { acousticScale: 0 })).toEqual(['so b -1.15 | so a -3.45']);
    expect(await read('slf', 'base=0 wdpenalty=0\nJ=0 S=0 E=1 W=a a=0.5 l=0.5')).toEqual(['a -1.39']);
  });

  it('gives each path its posterior, with nodes numbered backwards', async () => {
    const file = `# comment\nstart=3\nend=0\nN=4 L=4\nI=0 W=!SENT_END\nI=1 W=b(2)\nI=2 W=a\nI=3 W=!SENT_START
J=0 S=3 E=2 a=-90 p=0.75\nJ=1 S=2 E=1 a=-90 p=0.75\nJ=2 S=3 E=1 a=-1 p=0.25\nJ=3 S=1 E=0 a=-1 p=1`;
    expect(await read('slf', file)).toEqual([EXPECTED.cn]);
  });

  it('tells the end from a dead end by their times', async () => {
    expect(await read('slf', 'I=1 t=0.9\nI=2 t=0.4\nJ=0 S=0 E=1 W=a\nJ=1 S=0 E=2 W=b')).toEqual(['a 0']);
  });

  it('reads quotes and escapes', async () => {
    const words = String.raw`"new york"|'em|\'tis|caf\303\251|caf\0303\0251|a=b|[noise]|<n$>`.split('|');
    const file = words.map((word, at) => `J=${at} S=${at} E=${at + 1} W=${word} a=0`).join('\n');
    expect(await read('slf', file)).toEqual(["new york 'em 'tis café café a=b <n$> 0"]);
  });

  it('reads a master lattice file', async () => {
    const named = `"*/u.lat"\n${SAMPLES.slf}.\n`;
    expect(await read('slf', `#!MLF!#\n${named}${named}`)).toEqual([RIVALS, RIVALS]);
  });
});

describe('Kaldi', () => {
  const words = scratch({ words: '<eps> 0\na 1\nb 2\n<UNK> 3\n' })('words');

  it('reads both kinds of arc, final weights and dead ends', async () => {
    const compact = 'u\n5 1 1 1,10,7_7\n5 9 2\n1 2 2\n1 0.5,5,\n2 0,20,\n9 Infinity,Infinity,\n\n';
    const full = 'v\n5 1 7 1 1,10\n1 3 7 0\n3 2 0 2\n1 0.5,5\n2 0,20\n';
    expect(await read('kaldi', compact + full, { words })).toEqual(Array(2).fill('a -3 | a b -4'));
    expect(await read('kaldi', full, { words, acousticScale: 1 })).toEqual(['a -16.5 | a b -31']);
  });

  it('reads sausages', async () => {
    const file = '1 [ 0 1 ] [ 1 0.75 0 0.25 ] [ 2 1 ] [ 3 1 ]\n2\n3 [ 1 1 ]\n';
    expect(await read('kaldi', file, { words })).toEqual([EXPECTED.cn, '', 'a 0']);
  });

  it('never passes ids off as words', async () => {
    expect(await read('kaldi', 'u [ 1 1 ]')).toEqual([expect.stringContaining('--words')]);
    expect(await read('kaldi', 'u [ 9 1 ]', { words })).toEqual([expect.stringContaining('id 9')]);
    expect(await read('kaldi', 'u [ a 1 ]\nv [ 1 1 ]')).toEqual(['a 0', '1 0']);
  });

  it('survives missing and stray blank lines', async () => {
    const file = SAMPLES.kaldi.replace('\n\n', '\n') + SAMPLES.kaldi.replace('1 2 b', '\n1 2 b');
    expect(await read('kaldi', `\n${file}\n`)).toEqual([RIVALS, RIVALS]);
  });
});

describe.skipIf(!hasShared)('on Fisher', () => {
  it('reads every lattice', async () => {
    const found = await collect(shared('data/fisher-es-en/dev.plf'), 'plf');
    expect(found.filter(Array.isArray)).toHaveLength(1000);
    expect(labelsOf(bestPath(found[3])).join(' ')).toBe('no me no me ricardo');
  });
});
