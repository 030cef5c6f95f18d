import { appendFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { scratch } from '../../test/support/files.ts';
import { CorrectionLog } from './correction-log.ts';
import { erasures } from './rub-out.ts';

const LANGUAGES = { from: 'it', to: 'en' };
const pair = (name) => ({ source: `${name}\n"è"`, target: name });
const targets = (log) => log.list().map(({ target }) => target);

it("notices another writer's corrections and undoings", () => {
  const folder = scratch()();
  const [one, other] = [new CorrectionLog(folder, LANGUAGES), new CorrectionLog(folder, LANGUAGES)];
  one.add([pair('a')]);
  other.add([pair('b'), pair('c')]);
  expect([one.refresh(), one.refresh()]).toEqual([true, false]);
  expect(one.list()).toMatchObject([pair('a'), pair('b'), { ...pair('c'), number: 3 }]);
  expect(one.undo()).toMatchObject([pair('b'), pair('c')]);
  other.add([pair('d')]);
  other.undo([1]);
  expect(other.list()).toMatchObject([{ target: 'd', number: 4 }]);
  expect(() => one.undo([1])).toThrow('no correction 1');
  rmSync(one.path);
  expect(one.refresh()).toBe(true);
  expect(() => one.undo()).toThrow('no correction to undo');
});

it('loses only the record that a crash tore, wherever that was', () => {
  const folder = scratch()();
  const log = new CorrectionLog(folder, LANGUAGES);
  log.add([pair('a')]);
  const sound = readFileSync(log.path).length;
  log.add([pair('b'), pair('c')]);
  const whole = readFileSync(log.path);
  for (let cut = sound + 4; cut < whole.length - 1; cut += 5) {
    writeFileSync(log.path, whole.subarray(0, cut));
    const after = new CorrectionLog(folder, LANGUAGES);
    after.add([pair('d')]);
    for (const reader of [after, new CorrectionLog(folder, LANGUAGES)])
      expect([targets(reader), reader.skippedLines]).toEqual([['a', 'd'], [4]]);
  }
});

it('waits for a record that is still being written', () => {
  const log = new CorrectionLog(scratch()(), LANGUAGES);
  const record = JSON.stringify({ time: '', ...LANGUAGES, pairs: [['x', 'y']] });
  appendFileSync(log.path, `\n${record.slice(0, 20)}`);
  log.refresh();
  appendFileSync(log.path, `${record.slice(20)}\n`);
  log.refresh();
  expect([targets(log), log.skippedLines]).toEqual([['y'], []]);
});

it('reads the file as an editor saves it, and keeps other languages apart', () => {
  const folder = scratch()();
  const log = new CorrectionLog(folder, LANGUAGES);
  log.add([pair('a')]);
  new CorrectionLog(folder, { from: 'it', to: 'de' }).add([pair('b')]);
  log.add([pair('c')]);
  writeFileSync(log.path, `\ufeff${readFileSync(log.path, 'utf8').replaceAll('\n', '\r\n').trimEnd()}`);
  const edited = new CorrectionLog(folder, { from: 'it', to: 'en-GB' });
  expect([targets(edited), edited.skippedLines]).toEqual([['a', 'c'], []]);
  expect(edited.warnings).toEqual([expect.stringContaining('from "it" to "de" are for other languages')]);
});

const DAMAGES = {
  'a changed character': (line) => line.replace(':', ';'),
  'a lost end': (line) => line.slice(0, 30),
  'other text': () => 'oops',
  'a stray line break': (line) => line.replace(',', '\n'),
};
const legacy = (...records) =>
  records
    .map((record) =>
      record.undo ? record : { time: record.join(), ...LANGUAGES, pairs: record.map((name) => [name, name]) },
    )
    .map((record) => `\n${JSON.stringify(record)}\n`)
    .join('');
const logOf = (content) => new CorrectionLog(scratch({ 'corrections.jsonl': content })(), LANGUAGES);
const numbered = (log) => log.list().map(({ number, target }) => `${number}${target}`);
const damage = (text, line, change) =>
  text
    .split('\n')
    .map((one, at) => (at === line - 1 ? change(one) : one))
    .join('\n');

describe.each(Object.entries(DAMAGES))('a line with %s', (_, change) => {
  it('shifts no number and no undoing, even for a log that is open', () => {
    const log = logOf('');
    for (const names of ['ax', 'b', 'c', 'd']) log.add([...names].map(pair));
    log.undo([4]);
    writeFileSync(log.path, damage(readFileSync(log.path, 'utf8'), 2, change));
    log.refresh();
    expect(numbered(log)).toEqual(['3b', '5d']);
    expect(log.warnings[0]).toMatch(/corrections\.jsonl, line 2: /);
  });

  it('shifts none in a log of an earlier release, which is to be checked', () => {
    const log = logOf(damage(legacy(['a'], ['b'], ['c'], ['d'], { undo: [3] }), 2, change));
    expect(numbered(log)).toEqual(['2b', '4d']);
    expect(log.warnings.at(-1)).toMatch(/older tsuji .* Check which hold/);
  });
});

it('counts the pairs of a damaged older record, but not a torn one or an undoing', () => {
  const text = legacy(['a', 'x', 'y'], { undo: [2] }, ['b'], ['c'], { undo: [4] });
  expect(numbered(logOf(damage(text, 2, (line) => line.slice(1))))).toEqual(['5c']);
  expect(numbered(logOf(damage(text, 4, (line) => line.slice(1))))).toEqual(['1a', '2x', '3y', '5c']);
  expect(numbered(logOf(`${legacy(['torn']).slice(0, 40)}${text}`))).toEqual(['1a', '3y', '5c']);
});

it('loses just what a deleted line added, in any history', () => {
  const steps = fc.array(
    fc.oneof(fc.record({ add: fc.integer({ min: 1, max: 3 }) }), fc.record({ undo: fc.nat() })),
    { minLength: 1 },
  );
  fc.assert(
    fc.property(steps, fc.nat(), (history, pick) => {
      const log = logOf('');
      const records = history.flatMap(({ add, undo }, at) => {
        const held = log.list();
        if (!add)
          return held.length > 0 ? { undone: log.undo([held[undo % held.length].number])[0].target } : [];
        const added = ['a', 'b', 'c'].slice(0, add).map((name) => name + at);
        log.add(added.map(pair));
        return { added };
      });
      fc.pre(records.length > 0);
      const lost = pick % records.length;
      const left = records.filter((_, at) => at !== lost);
      const expected = left
        .flatMap(({ added = [] }) => added)
        .filter((name) => !records.some(({ undone }) => undone === name));
      expect(targets(logOf(damage(readFileSync(log.path, 'utf8'), 2 * lost + 2, () => '')))).toEqual(
        expected,
      );
    }),
    { numRuns: 30 },
  );
});

it('takes back the same correction after a lost line of an earlier release is mended', () => {
  const text = legacy(['a', 'x'], ['b'], ['c']);
  const log = logOf(damage(text, 2, () => 'oops'));
  expect(log.undo([2])).toMatchObject([{ target: 'b' }]);
  writeFileSync(log.path, readFileSync(log.path, 'utf8').replace('oops', text.split('\n')[1]));
  log.refresh();
  expect(targets(log)).toEqual(['a', 'x', 'c']);
});

it.each([
  ['CR alone', (text) => text.replaceAll('\n', '\r')],
  ['CRLF and a byte-order mark', (text) => `\ufeff${text.trim().replaceAll('\n', '\r\n')}`],
  ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
])('reads and adds to a log that was saved with %s while it was open', (_, save) => {
  const log = logOf(legacy(['è'], ['b'], { undo: [2] }));
  writeFileSync(log.path, save(readFileSync(log.path, 'utf8')));
  log.add([pair('c')]);
  for (const reader of [log, logOf(readFileSync(log.path))])
    expect([numbered(reader), reader.warnings]).toEqual([['1è', '3c'], []]);
});

it.each([
  ['utf8', (text) => `\ufeff${text.trimStart().replaceAll('\n', '\r\n')}`],
  ['utf16le', (text) => `\ufeff${text.replaceAll('\n', '\r')}`],
])('keeps no word of what was taken back, even by an earlier release: %s', (encoding, save) => {
  const old = legacy(['è', 'x'], { undo: [2] }).replaceAll('"x"', '"old secret"');
  const log = logOf(Buffer.from(save(old), encoding));
  const other = new CorrectionLog(dirname(log.path), LANGUAGES);
  const labels = { file: 'secret.po', context: 'secret', count: 2, laidOut: pair('secret 😀') };
  log.add([pair('a'), { ...pair('secret è'), ...labels }, { ...pair('b'), context: 'menu' }]);
  log.strike([pair('struck secret')]);
  other.undo([4]);
  log.restore();
  other.add([pair('c')]);
  log.refresh();
  expect(readFileSync(log.path, encoding)).not.toMatch(/secret|😀/);
  for (const reader of [log, other, logOf(readFileSync(log.path))]) {
    expect([numbered(reader), reader.struck(), reader.warnings]).toEqual([['1è', '3a', '5b', '7c'], [], []]);
    expect(reader.list()[2].context).toBe('menu');
  }
});

it('loses no other correction to a power cut at any byte of an erasing, and finishes it later', () => {
  const secret = { source: 'è \\"\\\\\u0001 😀', target: '"秘"\\', context: '秘' };
  const log = logOf('');
  log.add([pair('a'), secret, pair('b')]);
  appendFileSync(log.path, '\n{"undo":[2]}\n');
  let before = readFileSync(log.path);
  let cuts = 0;
  for (const round of erasures(before, 'utf-8', new Map([[1, new Set([1])]]))) {
    const after = Buffer.from(before);
    for (const [offset, bytes] of round) after.set(bytes, offset);
    for (const cut of [...after.keys()].filter(
      (at) => after[at] !== before[at] || after[at - 1] !== before[at - 1],
    )) {
      for (const [head, tail] of [
        [before, after],
        [after, before],
      ]) {
        const torn = logOf(Buffer.concat([head.subarray(0, cut), tail.subarray(cut)]));
        expect([numbered(torn), torn.warnings]).toEqual([['1a', '3b'], []]);
        torn.add([pair('c')]);
        expect(readFileSync(torn.path, 'utf8')).not.toMatch(/[秘😀\ufffd]/u);
        cuts++;
      }
    }
    before = after;
  }
  expect(cuts).toBeGreaterThan(60);
});

it('erases nothing on a guess', () => {
  const log = logOf(damage(legacy(['a', 'x'], ['b'], ['c'], { undo: [2] }), 2, () => 'oops'));
  log.add([pair('d')]);
  expect(readFileSync(log.path, 'utf8')).toContain('["b","b"]');
});

it('names a line that is not UTF-8, and a last one that is cut short', () => {
  const log = logOf(Buffer.from(legacy(['è'], ['b'], ['c']).slice(0, -9).replaceAll('\n', '\r'), 'latin1'));
  expect([numbered(log), log.skippedLines]).toEqual([['2b'], [2, 6]]);
});
