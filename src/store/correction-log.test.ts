import { appendFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { scratch } from '../../test/support/files.ts';
import { CorrectionLog } from './correction-log.ts';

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
});
