import { expect, it } from 'vitest';
import { scratch } from '../../test/support/files.ts';
import { loadGlossary, saveGlossary } from './glossary-file.ts';

const load = (content) => loadGlossary(scratch({ 'glossary.json': content })());
const ENTRIES = [{ source: 'caffè', target: 'coffee' }];

it('is empty until it is saved', async () => {
  const folder = scratch()();
  expect(loadGlossary(folder)).toEqual([]);
  await saveGlossary(folder, ENTRIES);
  expect(loadGlossary(folder)).toEqual(ENTRIES);
});

it('reads a file as an editor leaves it', () => {
  const text = '\ufeff[\r\n// drinks\r\n{"source": " caffè", "target": "coffee"},\r\n]';
  expect(load(Buffer.from(text, 'utf16le'))).toEqual(ENTRIES);
});

it.each([
  ['[\n{"source": "a" "target": "b"}]', /glossary\.json, line 2: not valid JSON/],
  ['[{"source": "a", "target": " "}]', /glossary\.json: \[0\]\.target: .*needs both/],
  ['{"a": "b"}', /glossary\.json: .*expected array/],
  [Buffer.from(JSON.stringify(ENTRIES), 'latin1'), /glossary\.json, line 1: .*UTF-8/],
])('names the fault in %s', (content, message) => expect(() => load(content)).toThrow(message));
