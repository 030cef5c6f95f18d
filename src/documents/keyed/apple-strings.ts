/** Apple's `.strings`: `"key" = "value";`, with comments as in C. */
import { writeInlines } from '../../text/frame/inline.ts';
import type { Format } from '../document.ts';
import { type Extraction, type Merge, textFormat } from '../text-format.ts';
import { DIALECTS } from './dialects.ts';
import { type Entry, readEntries } from './entries.ts';
import { backslashed, unescaped } from './escapes.ts';
import { errorAtOffset } from './syntax-error.ts';

/** Space or a comment; a string, which needs no quotes if it is one word; or any other sign. */
const TOKEN =
  /(?<gap>\s+|\/\*.*?\*\/|\/\/[^\r\n]*)|(?<string>"[^"\\]*(?:\\.[^"\\]*)*"|(?!\/\*)[\w$/:.-]+)|./gs;

const unquote = (token: string): string =>
  token.startsWith('"') ? token.slice(1, -1).replace(/\\[uU][\da-fA-F]{4}|\\./gs, unescaped) : token;

const write: Entry['write'] = (inlines) => `"${backslashed(writeInlines(inlines), /["\\\n\r\t]/g)}"`;

function read(text: string, extraction: Extraction): Merge {
  const tokens = text.matchAll(TOKEN);
  const next = (): RegExpExecArray | undefined => {
    let token = tokens.next().value;
    while (token?.groups?.gap) token = tokens.next().value;
    return token;
  };
  const expected = (what: string, token?: RegExpExecArray): Error =>
    errorAtOffset(
      extraction.name,
      text,
      token?.index ?? text.trimEnd().length,
      `broken .strings file: expected ${what}`,
    );

  const entries: Entry[] = [];
  for (let key; (key = next());) {
    if (!key.groups?.string) throw expected('a key in quotes', key);
    const sign = next();
    // `"key";` is its own value, and so has none to replace.
    if (sign?.[0] === ';') continue;
    if (sign?.[0] !== '=') throw expected('"=" after the key', sign);
    const value = next();
    if (!value?.groups?.string) throw expected('a value in quotes', value);
    if (next()?.[0] !== ';') throw expected('";" after the value', value);
    const { 0: written, index: start } = value;
    entries.push({
      key: unquote(key[0]),
      start,
      end: start + written.length,
      source: [unquote(written)],
      write,
    });
  }
  return readEntries(text, extraction, DIALECTS.apple, entries);
}

export const extract: Format['extract'] = textFormat(read);
