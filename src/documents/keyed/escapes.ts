/** Backslash escapes, as the languages that descend from C share them. */
const LETTERS: Partial<Record<string, string>> = { '\n': 'n', '\r': 'r', '\t': 't' };
const CONTROLS: Partial<Record<string, string>> = { n: '\n', r: '\r', t: '\t' };

/** `\u00fc` for `ü`. */
export const escapeUnit = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;

export const isAscii = (text: string): boolean => !/[^\0-\x7f]/.test(text);
export const toAscii = (text: string): string => text.replace(/[^\0-\x7f]/g, escapeUnit);

/** Puts a backslash before each match of a global pattern, and writes a line break or a tab as its letter. */
export const backslashed = (text: string, signs: RegExp): string =>
  text.replace(signs, (sign) => `\\${LETTERS[sign] ?? sign}`);

/** What `\n`, `\"` or `\u00fc` stands for. */
export function unescaped(escape: string): string {
  if (escape.length > 2) return String.fromCharCode(parseInt(escape.slice(2), 16));
  return CONTROLS[escape[1]] ?? escape[1];
}

/** For parsers that take no CR alone for a line end. Offsets stay. */
export const withLineFeeds = (text: string): string => text.replace(/\r(?!\n)/g, '\n');
