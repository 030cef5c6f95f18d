import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot } from './files.ts';

export const samplePath = (name) => join(projectRoot, 'sample', `${name}.tsv`);

/** The Italian and the English lines of a part of the bundled sample. */
export function sampleSides(name) {
  const rows = readFileSync(samplePath(name), 'utf8')
    .trimEnd()
    .split('\n')
    .map((row) => row.split('\t'));
  return [0, 1].map((side) => rows.map((row) => row[side]));
}

export const asText = (lines) => lines.map((line) => `${line}\n`).join('');
