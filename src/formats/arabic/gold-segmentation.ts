/** Reads Arabic whose segmentation is known: CoNLL-U, or text with a plus sign at each cut. */
import { errorAt, UserError } from '../../base/errors.ts';
import type { GoldWord } from '../../text/segmenters/arabic/clitics.ts';
import { isArabicWord } from '../../text/segmenters/arabic/letters.ts';
import { loadTokenizer } from '../../text/tokens/tokenizer.ts';
import { readAllLines } from '../../io/lines.ts';
import { inputName, type ReadOptions } from '../../io/text-file.ts';

const CONLLU_COLUMNS = 10;
const CONLLU_ID = /^(\d+)(?:([-.])(\d+))?$/;
const LETTERS = String.raw`[[\p{scx=Arabic}&&\p{L}]\p{M}]+`;
const ARABIC = new RegExp(`^${LETTERS}$`, 'v');
const MARKED_WORD = new RegExp(String.raw`${LETTERS}(?:(?:\+ \+| ?\+ ?)${LETTERS})*`, 'gv');

/** A word is a multiword token, or a run of Arabic tokens with no space between them. */
function parseConllu(lines: string[], file: string): GoldWord[] {
  const words: GoldWord[] = [];
  let joins = false;
  let lastInside = 0;
  lines.forEach((line, index) => {
    if (line.trim() === '' || line.startsWith('#')) return;
    const fields = line.trim().split('\t');
    const [, id, separator, rangeEnd] = CONLLU_ID.exec(fields[0]) ?? [];
    if (!id || fields.length !== CONLLU_COLUMNS) {
      throw errorAt(
        file,
        index + 1,
        `a line of CoNLL-U needs a word number and ${CONLLU_COLUMNS - 1} more columns, separated by tabs`,
      );
    }
    if (separator === '.') return;
    const form = fields[1];
    if (Number(id) === 1 && (separator || words.at(-1)?.pieces.length !== 0))
      [joins, lastInside] = [false, 0];
    if (!separator && Number(id) <= lastInside) {
      words[words.length - 1].pieces.push(form);
      return;
    }
    if (!joins || !ARABIC.test(form)) words.push({ word: '', pieces: [] });
    const current = words[words.length - 1];
    current.word += form;
    if (separator) lastInside = Number(rangeEnd);
    else current.pieces.push(form);
    joins = ARABIC.test(form) && /(?:^|\|)SpaceAfter=No(?:\||$)/i.test(fields[CONLLU_COLUMNS - 1]);
  });
  return words;
}

/** Undoes the respelling that marked text often has: ل+ال for لل, and ة or ى before a suffix. */
function spell(pieces: string[]): string {
  return pieces
    .join('+')
    .replace(/^([وف]\+)?ل\+ال(\+?ل)?/, '$1لل')
    .replace(/ة\+/g, 'ت')
    .replace(/(?<=(?:^|\+)(?:عل|ال|لد))ى\+(?:ي$)?/, 'ي')
    .replace(/ى\+/g, 'ا')
    .replaceAll('+', '');
}

/** In a table, only the column with the most plus signs counts: another may hold the same words unsplit. */
function markedColumn(lines: string[]): string[] {
  const wordsIn = (cell: string): string[] => cell.match(MARKED_WORD) ?? [];
  const hasTabs = lines.some((line) => line.trim().includes('\t'));
  const rows = lines.map((line) => line.split(hasTabs ? '\t' : /[,;|]/).map(wordsIn));
  const marks = (cell: string[]): number => cell.filter((word) => word.includes('+')).length;
  const isProse = !hasTabs && rows.some((row) => row.some((cell) => cell.length > 1 && marks(cell) > 0));
  if (isProse) return rows.flat(2);
  const totals: number[] = [];
  for (const row of rows)
    row.forEach((cell, column) => (totals[column] = (totals[column] ?? 0) + marks(cell)));
  const column = totals.reduce((best, total, other) => (total > totals[best] ? other : best), 0);
  return rows.flatMap((row) => row[column] ?? []);
}

/** The Arabic words of the file in order, normalised as the tokeniser would. All other tokens are left out. */
export async function readGoldSegmentation(path: string, options: ReadOptions = {}): Promise<GoldWord[]> {
  // No other file is aligned with this one, so a bare CR can end a line too.
  const lines = (await readAllLines(path, options)).flatMap((line) => line.split('\r'));
  const tokenize = await loadTokenizer({ language: 'ar', pretokenized: false, case: 'keep' });
  const normalize = (text: string): string =>
    tokenize(text)
      .map((token) => token.text)
      .join('');
  const isConllu = lines.some(
    (line) => /^\d+\t/.test(line) && line.trim().split('\t').length === CONLLU_COLUMNS,
  );
  const words = isConllu
    ? parseConllu(lines, inputName(path)).map(({ word, pieces }) => ({
        word: normalize(word),
        pieces: pieces.map(normalize),
      }))
    : markedColumn(lines).map((marked) => {
        const pieces = marked.split(/[ +]+/).map(normalize);
        return { word: spell(pieces), pieces };
      });
  const gold = words.filter(({ word, pieces }) => isArabicWord(word) && pieces.length > 0);
  if (!gold.some(({ pieces }) => pieces.length > 1)) {
    throw new UserError(
      `${inputName(path)} has no segmented Arabic word. Give CoNLL-U with tabs between its columns, or text with + between the pieces of each word`,
    );
  }
  return gold;
}
