/** Reads the terms that a translation must use or avoid. See docs/terms.md. */
import { UserError } from '../../base/errors.ts';
import { type Term, tidyEntry } from '../../check/terms/term.ts';
import { readSegments } from '../../io/aligned-lines.ts';
import { readText } from '../../io/text-file.ts';
import { parseGlossary } from '../../model/model-glossary.ts';
import { unzippedExtension, formatOf, isNotPlainText, isTsvName } from '../corpora/bilingual.ts';
import { csvTable } from '../corpora/tables/csv.ts';
import { type CorpusOptions, listed } from '../corpora/sides.ts';
import type { Table } from '../corpora/tables/table.ts';
import { otherSeparator, tsvTable } from '../corpora/tables/tsv.ts';
import { chooseSheets } from '../corpora/tables/xlsx/index.ts';
import { isKeepNote } from './entries.ts';
import { readTbx } from './tbx.ts';
import { readTermTable } from './term-table.ts';

async function readTables(path: string, options: CorpusOptions): Promise<Table[]> {
  const format = isTsvName(path) ? undefined : formatOf(path);
  if (format && 'tables' in format) {
    const sheets = await format.tables(path, options);
    const keepLists = sheets.filter(({ name }) => isKeepNote(name.slice(path.length)));
    return [
      ...chooseSheets(
        sheets.filter((sheet) => !keepLists.includes(sheet)),
        options,
      ),
      ...keepLists,
    ];
  }
  if (format ?? isNotPlainText(path)) {
    throw new UserError(
      `${path}: cannot read a glossary from a .${unzippedExtension(path)} file. Give CSV, TSV, xlsx or TBX, or a model's glossary.json`,
    );
  }
  const lines = await readSegments(path, options);
  const isCsv = lines.findIndex((line) => line.includes('\t')) < 0 && otherSeparator(lines);
  return [await (isCsv ? csvTable(path, lines) : tsvTable(path, lines))];
}

async function readEntries(path: string, options: CorpusOptions): Promise<Term[]> {
  if (['tbx', 'tbxm', 'xml'].includes(unzippedExtension(path))) return readTbx(path, options);
  return (await readTables(path, options)).flatMap((table) => readTermTable(table, options));
}

/** One entry for each source term, in the file's order. Where a term has several translations, the first holds. */
export async function readGlossary(path: string, options: CorpusOptions): Promise<Term[]> {
  const isOwn = unzippedExtension(path) === 'json';
  const entries = isOwn ? parseGlossary(readText(path, options), path) : await readEntries(path, options);
  if (entries.length === 0) throw new UserError(`${path} has no terms for ${options.from} to ${options.to}`);
  // As in a model's folder, where the later entry is the newer.
  if (isOwn) return entries;
  const terms = new Map<string, Term>();
  const disputed = new Set<string>();
  for (const term of entries.map(tidyEntry)) {
    const key = term.forbidden ? `${term.source}\n${term.target}` : term.source;
    if (!terms.has(key)) terms.set(key, term);
    else if (terms.get(key)?.target !== term.target) disputed.add(`"${term.source}"`);
  }
  if (disputed.size > 0)
    options.note?.(`${path}: using the first of several translations of ${listed(disputed, 3)}`);
  // What one concept deprecates, another may ask for.
  return [...terms.values()].filter(
    ({ source, target, forbidden }) => !forbidden || terms.get(source)?.target !== target,
  );
}
