/** Text in a cell of CSV or TSV, which a spreadsheet must not compute. An apostrophe before it says that text follows. */

const FORMULA = /^\s*[=+\-@]|^[\t\r]/;
/** Such as `-5%`, or a telephone number. */
const FIGURE = /^[+-]\d[\d .,]*%?$/;
const SIGN = String.raw`(?=['\s]*[=+\-@\t\r])`;
/** In `'=' is missing` the apostrophe opens a quotation. A guard that would look so has a space after it. */
const GUARD = new RegExp(String.raw`^' ${SIGN}|^'${SIGN}(?!.*'(?!\p{L}))`, 'su');

export const unguarded = (cell: string): string => (cell.startsWith("'") ? cell.replace(GUARD, '') : cell);

export function guarded(text: string): string {
  if (unguarded(text) === text && (!FORMULA.test(text) || FIGURE.test(text))) return text;
  return unguarded(`'${text}`) === text ? `'${text}` : `' ${text}`;
}

const quoted = (cell: string): string => (cell.includes('"') ? `"${cell.replaceAll('"', '""')}"` : cell);

/** For cells without tabs or line ends. A spreadsheet takes a first `"` for quoting, so one brings quoting for all. */
export function spreadsheetLines(rows: readonly string[][]): string[] {
  const needsQuoting = rows.some((row) => row.some((cell) => cell.startsWith('"')));
  return rows.map((row) =>
    row.map((cell) => (needsQuoting ? quoted(guarded(cell)) : guarded(cell))).join('\t'),
  );
}
