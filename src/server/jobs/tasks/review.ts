/** What a model has to say of a job's rows. */
import { oneLine } from '../../../base/lines.ts';
import { translateAll } from '../../../batch/translate-document.ts';
import type { Flag } from '../../../check/index.ts';
import type { Segment } from '../../../documents/document.ts';
import { type Analysis, Analyzer } from '../../../report/analysis.ts';
import type { Translator } from '../../../translate/translator.ts';
import type { ResponseOf } from '../../api.ts';
import type { Proposal } from '../schemas.ts';
import { type Piece, type Row, toInlines, toPieces, wording } from '../shared/pieces.ts';

const ALTERNATIVES = 4;

const segmentOf = ({ source, given, ...row }: Row): Segment => ({
  ...row,
  source: toInlines(source, row.tags),
  target: given && toInlines(given, row.tags),
});

function propose(translator: Translator, row: Row): Omit<Proposal, 'row'> {
  const [{ inlines, confidence, stored, flags = [] }] = translateAll([segmentOf(row)], translator);
  return { target: toPieces(inlines, row.tags), confidence, stored, flags };
}

export function review(
  translator: Translator,
  { rows, drafts }: { rows: Row[]; drafts: { row: Row; target: Piece[] }[] },
): { proposals: Omit<Proposal, 'row'>[]; flags: Flag[][] } {
  return {
    proposals: rows.map((row) => propose(translator, row)),
    flags: drafts.map(({ row: { source, tags, syntax, plural }, target }) =>
      translator.check(toInlines(source, tags), toInlines(target, tags), { syntax, plural }),
    ),
  };
}

export function aids(translator: Translator, row: Row): ResponseOf<'aids'> {
  const line = oneLine(wording(row.source, row));
  return {
    matches: translator.matches(line),
    terms: translator.termsIn(line),
    translations: translator.alternatives(line, ALTERNATIVES, { check: false }),
    weights: translator.weights,
  };
}

export const analyzeJob = (translator: Translator, { name, rows }: { name: string; rows: Row[] }): Analysis =>
  new Analyzer(translator).add(name, rows.map(segmentOf)).result();
