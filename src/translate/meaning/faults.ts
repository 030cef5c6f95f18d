/** Puts the candidates that lose nothing and bring in no name ahead of those that score little better. */
import { CONTENT_SLACK, type Differences, type Meaning } from '../../check/meaning/meaning.ts';
import { BLANK, type SenseWord } from '../../check/meaning/words.ts';
import type { Lattice } from '../../lattice/lattice.ts';
import type { Candidate, CandidateWord } from '../../rerank/candidate.ts';
import type { Scored } from '../../rerank/reranker.ts';
import { UNKNOWN } from '../../text/vocabulary.ts';
import type { WordShapes } from '../../text/word-parts/shapes.ts';

/**
 * Tuning leaves this weight alone: BLEU counts a lost negation as it does a lost article. With twice as much, a
 * word that only looks like a negation, as in Arabic for "must have", forces one into the translation.
 */
export const FAULTS = { name: 'faults', weight: -0.15 };

/** A lone word with less slack than this is a fault. */
const MOST_SLACK = { word: CONTENT_SLACK, name: 0.5 };
/** A negation or a name counts as so many words. */
const GRAVE = 2;
/** And so does a stem or an affix that makes no word. */
const BROKEN = 4;

function countFaults({ lone, negation }: Differences): number {
  const lost = lone.source.filter(({ slack }) => slack < MOST_SLACK.word);
  const names = lone.target.filter(({ slack, isName }) => isName && slack < MOST_SLACK.name);
  return lost.length + GRAVE * (names.length + (negation ? 1 : 0));
}

export type FaultCounter = (candidate: Candidate) => number;

/** Counts the faults of translations of one lattice. Terms and kept spans are the search's to keep. */
export function faultCounter(meaning: Meaning, { arcs }: Lattice, shapes?: WordShapes): FaultCounter {
  const { words } = meaning;
  const source = arcs.map(({ word, demand }) => (demand === undefined ? words.source.ofId(word) : BLANK));
  const copies = source.map(({ letters }) => ({ id: UNKNOWN, letters }));
  const senseOf = ({ id, origin, links, meets }: CandidateWord): SenseWord => {
    if (meets !== undefined) return BLANK;
    return origin === 'unknown' || origin === 'transliteration' ? copies[links[0]] : words.target.ofId(id);
  };
  const compare = meaning.comparerFor(source);
  const count = ({ words, path }: Candidate): number =>
    BROKEN * (shapes?.countBroken(words.map(({ id, meets }) => (meets === undefined ? id : UNKNOWN))) ?? 0) +
    // What a user has taught is beyond the corpus's judging.
    (words.some(({ origin }) => origin === 'correction')
      ? 0
      : countFaults(compare(words.map(senseOf), path)));
  const counted = new Map<Candidate, number>();
  return (candidate) => {
    const faults = counted.get(candidate) ?? count(candidate);
    counted.set(candidate, faults);
    return faults;
  };
}

/** With its faults as a last feature. */
export function charge({ score, values, ...rest }: Scored, faults: number): Scored {
  const charged = new Float64Array(values.length + 1);
  charged.set(values);
  charged[values.length] = faults;
  return { ...rest, score: score + FAULTS.weight * faults, values: charged };
}

/**
 * The best `count` of a list that is sorted best first, once each is charged for its faults. Only the first
 * `depth` can come to the front, so that the best is the same however long the list is.
 */
export function chargeBest(
  sorted: readonly Scored[],
  count: number,
  depth: number,
  faultsOf: FaultCounter,
): Scored[] {
  const best: Scored[] = [];
  for (const [at, scored] of sorted.entries()) {
    if (best.length >= count && best[count - 1].score >= scored.score) break;
    const least = at < depth ? 0 : (best[0].values.at(-1) ?? 0);
    const charged = charge(scored, Math.max(least, faultsOf(scored.candidate)));
    best.splice(best.findLastIndex(({ score }) => score >= charged.score) + 1, 0, charged);
  }
  return best.slice(0, count);
}
