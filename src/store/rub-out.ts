/** Takes the text of withdrawn corrections out of their log. No byte moves, so others may go on appending meanwhile. */
import { fsyncSync, writeSync } from 'node:fs';
import { visit } from 'jsonc-parser';
import { encode } from '../documents/encoding.ts';
import { RUBBED_OUT } from '../memory/corrections/history.ts';

/** For each line from 0, the positions of pairs in its record. */
type Places = ReadonlyMap<number, ReadonlySet<number>>;

interface Stretch {
  start: number;
  text: string;
}

/** What stands between the quotation marks of those pairs' strings. */
function stringsAt(units: string, places: Places): Stretch[] {
  const strings: Stretch[] = [];
  let line = 0;
  for (const { 0: text, index } of units.matchAll(/[^\r\n]*(?:\r\n?|\n|$)/g)) {
    const positions = places.get(line++);
    if (!positions) continue;
    const brace = text.indexOf('{');
    visit(text.slice(brace), {
      onLiteralValue(value, offset, length, _line, _column, pathOf) {
        // The record's lists are its pairs and their labels.
        if (typeof value !== 'string' || !positions.has(pathOf()[1] as number)) return;
        const start = index + brace + offset + 1;
        strings.push({ start, text: units.slice(start, start + length - 2) });
      },
    });
  }
  return strings;
}

/**
 * A power cut may leave any part of a round unwritten, and half of an escape would spoil its whole record. So
 * escapes are first taken apart, by changes of one character that each leave good JSON.
 */
const ROUNDS: ((text: string) => string)[] = [
  (text) => text.replace(/\\["\\]/g, '\\/'),
  (text) => text.replaceAll('\\', RUBBED_OUT),
  (text) => RUBBED_OUT.repeat(text.length),
];

/** The bytes to write into the log, and where. Each round must be on the disk before the next. */
export function* erasures(
  bytes: Buffer,
  encoding: string,
  places: Places,
): Generator<[offset: number, bytes: Uint8Array][]> {
  const isUtf8 = encoding === 'utf-8';
  const units = isUtf8
    ? bytes.toString('latin1')
    : new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
  const strings = stringsAt(units, places);
  for (const change of ROUNDS) {
    yield strings.flatMap((string): [number, Uint8Array][] => {
      const text = change(string.text);
      if (text === string.text) return [];
      string.text = text;
      return isUtf8
        ? [[string.start, Buffer.from(text, 'latin1')]]
        : [[2 * string.start, encode({ text, encoding, mark: '' }, undefined, () => undefined)]];
    });
  }
}

/** `bytes` are those of the open `file`. */
export function rubOut(file: number, bytes: Buffer, encoding: string, places: Places): void {
  for (const round of erasures(bytes, encoding, places)) {
    for (const [offset, written] of round) writeSync(file, written, 0, written.length, offset);
    if (round.length > 0) fsyncSync(file);
  }
}
