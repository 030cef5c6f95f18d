/** What each release from 0.3.0 on stored for its users opens whole. */
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { Translator } from '../src/index.ts';
import { tsuji } from './support/cli.ts';
import { projectRoot, scratch } from './support/files.ts';
import { answersOf, withServer } from './support/release.js';

const FIXTURES = join(projectRoot, 'test/fixtures');
const RELEASES = readdirSync(FIXTURES).filter((name) => name.startsWith('release-'));

test('there are fixtures', () => expect(RELEASES).toContain('release-0.3.0'));

describe.each(RELEASES)('%s', (release) => {
  const folder = scratch()('stored');
  const then = JSON.parse(readFileSync(join(FIXTURES, release, 'answers.json'), 'utf8'));
  let now;
  beforeAll(async () => {
    cpSync(join(FIXTURES, release), folder, { recursive: true });
    now = await answersOf(folder);
  });

  test('has a whole model, which scores as it did with all three networks', () => {
    expect(tsuji(['info', join(folder, 'hotel')]).status).toBe(0);
    then.translations.forEach(({ text, features }, at) => {
      expect(now.translations[at].text).toBe(text);
      for (const [name, value] of Object.entries(features))
        expect(now.translations[at].features[name], name).toBeCloseTo(value, 2);
      for (const direction of ['left-to-right', 'right-to-left', 'inverse'])
        expect(features[`neural-${direction}`], direction).toBeLessThan(0);
    });
  });

  test('keeps its corrections, struck pairs, glossary and job', () => {
    expect(now.stored).toMatchObject(then.stored);
    expect(now.stored.corrections.map(({ target }) => target)).toEqual([
      'tap',
      'Bring',
      '%d nights',
      'Welcome',
    ]);
  });

  test('uses them', async () => {
    const translator = await Translator.load(join(folder, 'hotel'));
    expect(translator.translate("Il rubinetto è vicino all'ascensore.")).toMatch(
      /tap.*elevator|elevator.*tap/i,
    );
    const [{ source, target }] = now.stored.struck;
    expect(translator.matches(source).map((match) => match.target)).not.toContain(target);
  });

  test("writes the job's document", async () => {
    const { rows: saved, edits } = now.stored;
    const rows = saved.map(({ source }, row) => ({
      target: edits.find((edit) => edit.row === row)?.target ?? source,
      confirmed: false,
    }));
    const { base64 } = await withServer(folder, async (call) => {
      const [{ id }] = (await call('GET', '/jobs')).jobs;
      return call('POST', `/jobs/${id}/export`, { format: 'document', rows });
    });
    expect(Buffer.from(base64, 'base64').toString()).toContain(
      '<h1>Welcome</h1><p>Here is</p><p>La <b>camera</b> è qui.</p>',
    );
  });
});
