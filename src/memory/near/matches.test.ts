import { existsSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { shared } from '../../../test/support/files.ts';
import { unpack } from '../../base/packed.ts';
import { readCorpora } from '../../formats/corpora/index.ts';
import { attachMemory } from '../attached.ts';
import { CorrectedPairs } from '../corrections/corrected-pairs.ts';
import { Memory } from '../memory.ts';
import { senseKey } from '../pairs.ts';
import { differencesBetween } from './differences.ts';
import { Matches } from './matches.ts';

function memoryOf(sources, origin = 'memory') {
  const fields = unpack(attachMemory(sources.map((source, at) => ({ source, target: `${origin} ${at}` }))));
  return new Memory(fields, fields, origin);
}

function similarity(one, other) {
  const [a, b] = [one.split(' '), other.split(' ')];
  let row = [...b.keys(), b.length];
  a.forEach((word, i) => {
    const next = [i + 1];
    b.forEach((own, j) => next.push(Math.min(row[j] + Number(word !== own), row[j + 1] + 1, next[j] + 1)));
    row = next;
  });
  const longer = Math.max(a.length, b.length);
  return Math.floor((100 * (longer - row[b.length])) / longer);
}

const bruteForce = (sources, text, { limit, least }) =>
  sources
    .map((source) => similarity(source, text))
    .filter((found) => found >= least)
    .sort((a, b) => b - a)
    .slice(0, limit);

/** More kinds of word than have bits, and texts of up to three blocks. */
const word = fc.oneof(fc.nat(3), fc.nat(150)).map((n) => `w${n}`);
const text = fc
  .oneof(
    fc.array(word, { minLength: 1, maxLength: 6 }),
    fc.array(word, { minLength: 28, maxLength: 70, size: 'max' }),
  )
  .map((words) => words.join(' '));
const options = fc.record({ limit: fc.integer({ min: 1, max: 6 }), least: fc.integer({ min: 1, max: 100 }) });

it('finds what brute force finds', () => {
  const sources = fc.array(text, { minLength: 1, maxLength: 40, size: 'max' });
  fc.assert(
    fc.property(sources, fc.array(fc.tuple(text, fc.nat(), options), { maxLength: 6 }), (stored, queries) => {
      const matches = new Matches([memoryOf(stored)]);
      for (const [fresh, pick, wanted] of queries) {
        const asked = pick % 2 ? fresh : stored[pick % stored.length].replace(/w2\b/g, fresh.slice(0, 2));
        const found = matches.find(asked, wanted);
        expect(found.map((match) => match.similarity)).toEqual(bruteForce(stored, asked, wanted));
        for (const match of found) expect(match.similarity).toBe(similarity(match.source, asked));
      }
    }),
    { numRuns: 60 },
  );
});

it('does so while corrections come and go', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(text, fc.nat(), options), { maxLength: 25, size: 'max' }), (steps) => {
      const [corrections, held] = [new CorrectedPairs(), new Set()];
      for (const [source, pick, wanted] of steps) {
        const found = new Matches([corrections]).find(source, wanted);
        expect(found.map((match) => match.similarity)).toEqual(bruteForce([...held], source, wanted));
        corrections.put({ source, target: 'x' });
        held.add(source);
        const dropped = [...held][pick % (3 * held.size)];
        if (held.delete(dropped)) corrections.remove(senseKey({ source: dropped, target: 'x' }));
      }
    }),
    { numRuns: 30 },
  );
});

it.each([
  ['Open in new tab', 'Open  in new tab', 100],
  ['Open in new tab', 'Open in New _Tab', 99],
  ['Exit now', 'E&xit now', 99],
  ['perché no', 'perché no'.normalize('NFD'), 100],
  ['Open the file.', 'Open the folder.', 75],
  ['京都は古い都です', '奈良は古い都です', 75],
  ['ฉันกินข้าว', 'ฉันกินปลา', 57],
])('rates %s against %s at %i', (asked, stored, percent) => {
  expect(new Matches([memoryOf([stored])]).find(asked)[0].similarity).toBe(percent);
});

it('marks what each side lacks', () => {
  const [asked, stored] = ['Save all open files now', 'Save _the FILES now, please'];
  const found = differencesBetween(asked, stored);
  expect(found.asked.map((range) => asked.slice(...range))).toEqual(['all open']);
  expect(found.stored.map((range) => stored.slice(...range))).toEqual(['the', ', please']);
});

it('can pass over the text itself, with any accelerator, and still give its neighbours', () => {
  const matches = new Matches([memoryOf(['Open file', '_Open file', 'Open File', 'Open it'])]);
  expect(matches.find('Open file', { skipSame: true }).map(({ source }) => source)).toEqual([
    'Open File',
    'Open it',
  ]);
});

it("puts an attached memory's match first, unless another is exact or much nearer", () => {
  const own = memoryOf(['a b c d e f g h i j']);
  const first = (attached, asked) =>
    new Matches([memoryOf([attached], 'attached'), own]).find(asked)[0].origin;
  expect(first('a b c d e f g h y y', 'a b c d e f g h i x')).toBe('attached');
  expect(first('a b c d e f y y y y', 'a b c d e f g h i x')).toBe('memory');
  expect(first('a b c d e f g h i y', 'a b c d e f g h i j')).toBe('memory');
  expect(first('a b c d e f g h i j', 'a b c d e f g h i j')).toBe('attached');
});

it('refuses options out of range, and finds nothing for no words or too many', () => {
  const matches = new Matches([memoryOf(['a a'])]);
  expect(() => matches.find('a', { least: 0 })).toThrow('from 1 to 100');
  expect(() => matches.find('a', { limit: 0.5 })).toThrow('whole number');
  expect([' ', 'a '.repeat(5000)].flatMap((asked) => matches.find(asked))).toEqual([]);
});

const software = (name) => shared(`data/software-en-de/${name}`);

it.skipIf(!existsSync(software('')))('agrees with the percentages recorded for software-en-de', async () => {
  const [{ source }] = await readCorpora([software('train')], { from: 'en', to: 'de' });
  const matches = new Matches([memoryOf(source)]);
  const [asked, recorded] = ['dev.en', 'dev.matches.tsv'].map((name) =>
    readFileSync(software(name), 'utf8').trimEnd().split('\n'),
  );
  const differing = asked.filter(
    (line, at) =>
      (matches.find(line, { least: 1 })[0]?.similarity ?? 0) !== Math.min(99, parseInt(recorded[at])),
  );
  expect(differing).toEqual([]);
});
