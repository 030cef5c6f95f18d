/** The fine-grained segmenter: clitics, article, person, stem and ending. */
import { nest, pack, unnest } from '../../../base/packed.ts';
import { Counts, type CountsFields } from '../counts.ts';
import { type Piece, whole } from '../segmenter.ts';
import { packSplits, SplitTable, type SplitTableFields } from '../split-table.ts';
import { hostOf, piecesOf } from './analysis.ts';
import { analyseCorpus, choose } from './corpus-analysis.ts';
import type { DictionaryFields } from './dictionary.ts';
import { arabicWords, foldAlef, isArabicWord } from './letters.ts';
import { weighReadings } from './reading-model.ts';
import { reader } from './readings.ts';
import { relativesOf } from './relatives.ts';

interface BuckwalterFields extends SplitTableFields {
  /** Nested: the counts of the reading model, and the dictionary. */
  events: Uint8Array;
  dictionary?: Uint8Array;
}

/** An inflected form seen this often is learnt better as it stands than as a stem and affixes. */
const COMMON_HOST = 10;
/** How much likelier a reading of an unseen word must be, to win although training never saw its stem. */
const UNSEEN_ODDS = 10;

export function learnBuckwalter({
  corpus,
  dictionary,
}: {
  corpus: Counts;
  dictionary?: DictionaryFields;
}): BuckwalterFields {
  const { events, analysed } = analyseCorpus(arabicWords(corpus), dictionary);
  const hosts = new Counts();
  for (const { analysis, count } of analysed) hosts.add(hostOf(analysis), count);
  const splits = packSplits(
    analysed.map(({ word, analysis }) => [
      word,
      piecesOf(word, analysis, hosts.of(hostOf(analysis)) < COMMON_HOST),
    ]),
  );
  return {
    ...splits,
    events: nest(pack(events.fields())),
    ...(dictionary && { dictionary: nest(pack(dictionary)) }),
  };
}

export function loadBuckwalter(fields: BuckwalterFields): (word: string) => Piece[] {
  const table = new SplitTable(fields);
  const events = new Counts(unnest<CountsFields>(fields.events));
  const read = reader(fields.dictionary && unnest<DictionaryFields>(fields.dictionary));

  const splitUnseen = (word: string): Piece[] => {
    const readings = read(word);
    const weights = weighReadings(events, readings).map((weight, n) =>
      table.hasPiece(readings[n].stem) || table.hasPiece(hostOf(readings[n])) ? weight : weight / UNSEEN_ODDS,
    );
    const { analysis } = choose(readings, weights);
    if (table.hasPiece(hostOf(analysis))) return piecesOf(word, analysis, false);
    const stem = [analysis.stem, ...relativesOf(analysis)].find((form) => table.hasPiece(form));
    // What cannot be translated is copied, and then it should not be a fragment.
    return stem ? piecesOf(word, { ...analysis, stem }, true) : piecesOf(word, analysis, false);
  };
  return (word) => {
    if (!isArabicWord(word)) return whole(word);
    const folded = foldAlef(word);
    return table.find(folded) ?? splitUnseen(folded);
  };
}
