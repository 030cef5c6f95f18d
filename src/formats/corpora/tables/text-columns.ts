/** Which columns of a table without a header hold its text. */
import { range } from '../../../base/lists.ts';

export const MAX_COLUMNS = 256;

/** `S001`, `menu.file.open`, `btn_save`, `saveAs` or `GEN 1:1`. Only ASCII, since unspaced text has digits too. */
const IDENTIFIER = /^(?=[!-~]+$).*(?:\d|_|\w[./:#]\w|[a-z][A-Z])|^(?:\d ?)?\p{L}+\.? \d+[:.]\d+$/u;
const IDENTIFIER_SHARE = 0.8;
/** In fewer rows, a text that is the same in all may be chance. */
const FEWEST_LABELS = 3;

/** Ids, or one label throughout, such as a language code. */
function holdsLabels(cells: string[]): boolean {
  if (cells.length >= FEWEST_LABELS && new Set(cells).size === 1) return true;
  return cells.filter((cell) => IDENTIFIER.test(cell)).length >= IDENTIFIER_SHARE * cells.length;
}

/** The first two columns of text. Numbers and empty margins are passed over, and so are leading `labels`. */
export function textColumns(rows: string[][]): { columns: number[]; labels: number[] } {
  // A title fills one cell, and says nothing of its column.
  const body = rows.filter((row) => row.filter((cell) => cell.trim()).length > 1);
  const texts = range(MAX_COLUMNS).map((index) =>
    body.map((row) => row.at(index)?.trim() ?? '').filter((cell) => /\p{L}/u.test(cell)),
  );
  const most = Math.max(...texts.map(({ length }) => length));
  const lettered = range(MAX_COLUMNS).filter((index) => texts[index].length > most / 10);
  const prose = lettered.filter((index) => !holdsLabels(texts[index]));
  if (lettered.length < 2) return { columns: [0, 1], labels: [] };
  // Ids come first. After a column of text, one label throughout is more likely "do not translate".
  if (prose.length < 2 || prose[0] === lettered[0]) return { columns: lettered.slice(0, 2), labels: [] };
  const labels = lettered.filter((index) => index < prose[1] && !prose.includes(index));
  return { columns: prose.slice(0, 2), labels };
}
