/** Takes the text of withdrawn corrections out of their log. No byte moves, so others may go on appending meanwhile. */
import { fsyncSync, writeSync } from 'node:fs';
import { visit } from 'jsonc-parser';
import { encode } from '../documents/encoding.ts';
import { RUBBED_OUT } from '../memory/corrections/history.ts';

/** `bytes` are those of the open `file`. `places` has, for each line from 0, the positions of pairs in its record. */
export function rubOut(
  file: number,
  bytes: Buffer,
  encoding: string,
  places: ReadonlyMap<number, ReadonlySet<number>>,
): void {
  const width = encoding === 'utf-8' ? 1 : 2;
  const units =
    width === 1 ? bytes.toString('latin1') : new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
  let line = 0;
  for (const { 0: text, index } of units.matchAll(/[^\r\n]*(?:\r\n?|\n|$)/g)) {
    const positions = places.get(line++);
    if (!positions) continue;
    const start = text.indexOf('{');
    visit(text.slice(start), {
      onLiteralValue(value, offset, length, _line, _column, pathOf) {
        // The record's lists are its pairs and their labels.
        if (typeof value !== 'string' || !positions.has(pathOf()[1] as number)) return;
        const blank = encode(
          { text: RUBBED_OUT.repeat(length - 2), encoding, mark: '' },
          undefined,
          () => undefined,
        );
        writeSync(file, blank, 0, blank.length, width * (index + start + offset + 1));
      },
    });
  }
  fsyncSync(file);
}
