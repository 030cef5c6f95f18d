/** Apple's `.strings`: `"key" = "value";`, with comments as in C. */
import { writeInlines } from '../../text/frame/inline.ts';
import type { DocumentOptions, Format } from '../document.ts';
import { type Extraction, type Merge, textFormat } from '../text-format.ts';
import { DIALECTS } from './dialects.ts';
import { type Entry, readEntries } from './entries.ts';
import { backslashed, unescaped } from './escapes.ts';
import { treeGraft } from './graft/graft.ts';
import type { Part } from './graft/part.ts';
import { errorAtOffset } from './syntax-error.ts';

/** Space or a comment; a string, which needs no quotes if it is one word; or any other sign. */
const TOKEN =
  /(?<gap>\s+|\/\*.*?\*\/|\/\/[^\r\n]*)|(?<string>"[^"\\]*(?:\\.[^"\\]*)*"|(?!\/\*)[\w$/:.-]+)|./gs;

const unquote = (token: string): string =>
  token.startsWith('"') ? token.slice(1, -1).replace(/\\[uU][\da-fA-F]{4}|\\./gs, unescaped) : token;

const write: Entry['write'] = (inlines) => `"${backslashed(writeInlines(inlines), /["\\\n\r\t]/g)}"`;

/** `"key";` is its own value, and so has none to replace. */
function outline(text: string, options: DocumentOptions): (Part & { value?: RegExpExecArray })[] {
  const tokens = text.matchAll(TOKEN);
  const next = (): RegExpExecArray | undefined => {
    let token = tokens.next().value;
    while (token?.groups?.gap) token = tokens.next().value;
    return token;
  };
  const expected = (what: string, token?: RegExpExecArray): Error =>
    errorAtOffset(
      options.name,
      text,
      token?.index ?? text.trimEnd().length,
      `broken .strings file: expected ${what}`,
    );

  const parts = [];
  for (let key; (key = next());) {
    if (!key.groups?.string) throw expected('a key in quotes', key);
    let [sign, value]: (RegExpExecArray | undefined)[] = [next()];
    if (sign?.[0] !== ';') {
      if (sign?.[0] !== '=') throw expected('"=" after the key', sign);
      [value, sign] = [next(), next()];
      if (!value?.groups?.string) throw expected('a value in quotes', value);
      if (sign?.[0] !== ';') throw expected('";" after the value', value);
    }
    parts.push({ name: unquote(key[0]), start: key.index, end: sign.index + 1, value });
  }
  return parts;
}

function read(text: string, extraction: Extraction): Merge {
  const entries = outline(text, extraction).flatMap(({ name: key, value }) =>
    value
      ? { key, start: value.index, end: value.index + value[0].length, source: [unquote(value[0])], write }
      : [],
  );
  return readEntries(text, extraction, DIALECTS.apple, entries);
}

export const extract: Format['extract'] = textFormat(read);
export const graft: Format['graft'] = treeGraft({ read, outline });
