/** Brings a clause's near matches into its lattice: whole for the second pass, and in pieces for the search. */
import { range } from '../../base/lists.ts';
import type { Meaning } from '../../check/meaning/meaning.ts';
import { closestPath, type PathStep } from '../../lattice/closest-path.ts';
import { Lattice, type Offer } from '../../lattice/lattice.ts';
import type { Precedent } from '../../lattice/precedent.ts';
import { extractPhrases } from '../../memory/corrections/extract.ts';
import { type Match, rankOf } from '../../memory/near/matches.ts';
import type { AlignedTokens, PairAligner } from '../../memory/pair-aligner.ts';
import { pieceValues } from '../../search/features/match-pieces.ts';
import type { TextModel } from '../../text/text-model.ts';
import { caselessOf, wordOf } from '../../text/tokens/token.ts';
import { UNKNOWN } from '../../text/vocabulary.ts';
import { type Clause, offersNewNumber } from '../input/clause.ts';
import type { Input } from '../input/reader.ts';
import { layPrecedent } from './lay.ts';
import { linkChangedWords, matchWholeWords, unmatchOrphans } from './shared-words.ts';

export interface PrecedentContext {
  /** The likest first. */
  find(text: string): Match[];
  source: TextModel;
  target: TextModel;
  aligner: PairAligner;
  meaning?: Meaning;
}

interface LaidMatch {
  precedent: Precedent;
  aligned: AlignedTokens;
  steps: PathStep[];
}

/** So many matches are cut into pieces, of up to so many words. */
const CUT_MATCHES = 3;
const LONGEST_PIECE = 30;
/** In characters. A longer line is no stored segment, so only its clauses are looked up. */
const LONGEST_LINE = 600;

/** Those of the clause, and of the message that it is a part of. */
function findMatches(
  { tokens }: Clause,
  { line, text, isLattice }: Input,
  { find }: PrecedentContext,
): Match[] {
  const own = isLattice ? text : line.slice(tokens[0].start, tokens[tokens.length - 1].end);
  const found = find(own);
  if (isLattice || own === line.trim() || line.length > LONGEST_LINE) return found;
  const isNew = (match: Match): boolean => found.every(({ source }) => source !== match.source);
  return [...found, ...find(line).filter(isNew)].sort((a, b) => rankOf(b) - rankOf(a));
}

function layMatch(
  match: Match,
  { lattice, tokens, ids }: Clause,
  context: PrecedentContext,
): LaidMatch | undefined {
  const target = context.target.read(match.target);
  const found = context.aligner.align(context.source.read(match.source), target);
  if (found.links.length === 0) return undefined;
  const { source, sourceIds } = found;
  const [texts, stored] = [tokens, source].map((side) => side.map(caselessOf));
  const isSame = (arc: number, place: number): boolean => {
    const { word, isSimilar } = lattice.arcs[arc];
    return texts[arc] === stored[place] || (word === sourceIds[place] && word !== UNKNOWN && !isSimilar);
  };
  const { meaning } = context;
  const closest = closestPath(lattice, source.length, isSame);
  const steps = matchWholeWords(
    unmatchOrphans(closest, found, (word) => !!meaning?.isContent(word)),
    tokens,
    source,
  );
  if (steps.every(({ place }) => place < 0)) return undefined;
  // A negation may have been folded into any word, so nothing is safe to keep from a match that has one more.
  const negations = (words: ArrayLike<number>): number => meaning?.negationsIn('source', words).length ?? 0;
  if (negations(sourceIds) > negations(steps.map(({ arc }) => lattice.arcs[arc].word))) return undefined;
  const words = target.map((token) => ids.of(wordOf(token)));
  // Nor from one that unfolds it: "vietato" is "not allowed", and its links may say "allowed".
  if (meaning?.addsNegation({ source: sourceIds, target: words })) return undefined;
  const aligned = linkChangedWords(found, steps, context.aligner.lexicon);
  const pair = { sourceLength: source.length, words, links: aligned.links };
  return { precedent: layPrecedent(pair, steps, rankOf(match) / 100), aligned, steps };
}

/** The match's phrase pairs whose whole source side the input has. */
function piecesOf(
  { precedent: { words, likeness }, aligned, steps }: LaidMatch,
  { lexicon }: PairAligner,
): Offer[] {
  const stepAt = range(aligned.source.length).map((place) => steps.findIndex((step) => step.place === place));
  const isShared = (start: number, end: number): boolean =>
    stepAt[start] >= 0 && stepAt.slice(start, end).every((step, nth) => step === stepAt[start] + nth);
  const pairs = extractPhrases(aligned, lexicon, { longest: LONGEST_PIECE, isWanted: isShared });
  return pairs.map(({ source: [start, end], target, links, lexical }) => ({
    arcs: stepAt.slice(start, end).map((step) => steps[step].arc),
    words: words.slice(...target),
    origin: 'match',
    occurrences: 1,
    links,
    values: pieceValues({ likeness, words: (end - start + target[1] - target[0]) / 2, lexical }),
  }));
}

export function withPrecedents(clause: Clause, input: Input, context: PrecedentContext): Clause {
  const { lattice, tokens } = clause;
  if (tokens.length === 0) return clause;
  const laid = findMatches(clause, input, context).flatMap((match) => layMatch(match, clause, context) ?? []);
  const pieces = new Map<string, Offer>();
  for (const piece of laid.slice(0, CUT_MATCHES).flatMap((match) => piecesOf(match, context.aligner))) {
    const key = `${piece.arcs.join()} ${piece.words.join()}`;
    if (!pieces.has(key) && !offersNewNumber(clause, piece)) pieces.set(key, piece);
  }
  const offers = [...lattice.offers, ...pieces.values()];
  const precedents = laid.map(({ precedent }) => precedent);
  return { ...clause, lattice: new Lattice(lattice.arcs, { ...lattice.toJSON(), offers, precedents }) };
}
