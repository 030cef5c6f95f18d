/** A candidate in terms of tokens, so that it outlives its search. */
import { sum } from '../../base/lists.ts';
import type { SourceToken } from '../../memory/glossary.ts';
import type { AppliedRule, Candidate, CandidateWord, RuleUse } from '../../rerank/candidate.ts';
import type { Scored } from '../../rerank/reranker.ts';
import { articleBefore } from '../../text/inflection/articles.ts';
import { type Origin, ORIGINS } from '../../text/origins.ts';
import { isNew, type Word } from '../../text/target-ids.ts';
import type { Range, Token } from '../../text/tokens/token.ts';
import type { Clause } from '../input/clause.ts';
import { type DraftWord, joinParts } from './whole-words.ts';

export interface DraftPhrase {
  /** Its range in the line. */
  sourceRange: Range;
  /** The draft's words that it wrote, with those of its children. */
  wordRange: Range;
  origin: Origin;
  occurrences: number;
  /** The ranges of the unknown words that it guesses at. */
  guessed: Range[];
  values: Float64Array;
  children: DraftPhrase[];
}

export interface Draft {
  words: DraftWord[];
  /** Under the last pass that it went through. */
  score: number;
  values: Float64Array;
  phrases: DraftPhrase[];
  /** The tokens of the path through the input. */
  path: Token[];
  /** A translation that was stored, as it was written. The words are then its tokens. */
  storedText?: string;
}

export const NO_VALUES = new Float64Array(0);

export const wordsOf = (drafts: readonly Draft[]): Word[] =>
  drafts.flatMap(({ words }) => words.map(({ word }) => word));

const forcedOrigin = ({ term }: SourceToken): Origin => (term ? 'glossary' : 'kept');

const continuesTerm = (words: readonly CandidateWord[], at: number): boolean =>
  words[at].meets !== undefined && words[at].meets === words[at - 1]?.meets;

function draftWord(
  { id, links, origin, occurrences, meets }: CandidateWord,
  { tokens, written, ids }: Clause,
): DraftWord {
  const common = { id, occurrences, confidence: 1 };
  if (meets === undefined) {
    const sources = links.map((arc) => tokens[arc]);
    const isItself = ({ hasOwnCapitals, text }: Token): boolean =>
      !!hasOwnCapitals && text.toLowerCase() === ids.text(id).toLowerCase();
    const copy = origin === 'unknown' ? sources[0] : sources.find(isItself);
    return { ...common, word: copy ?? ids.word(id), sources, origin };
  }
  const token = tokens[meets];
  // A number or a bracket that the target has is written as the corpus writes it.
  const isOwn = isNew(id) || (origin !== 'rule' && origin !== 'similar' && origin !== 'match' && !token.mark);
  const word = written[meets] ?? (isOwn ? token : id);
  return { ...common, word, sources: [token], origin: forcedOrigin(token) };
}

/** A term is written in the form that starts at `at`. */
function writtenTerm(
  words: readonly CandidateWord[],
  at: number,
  { tokens, ids }: Clause,
): Token | undefined {
  const { meets, origin } = words[at];
  const isThere = (word: string, nth: number): boolean => ids.of(word) === words.at(at + nth)?.id;
  const choices = (meets === undefined ? undefined : tokens[meets].term?.choices) ?? [];
  const found = choices.filter((choice) => choice.words.every(isThere));
  // A compound may stand in for an offered form, but a rule that has it means the compound.
  return found.at(origin === 'glossary' ? 0 : -1)?.written;
}

/** A stem or an affix is still a word of its own. */
function draftParts(words: readonly CandidateWord[], clause: Clause, confidences?: number[]): DraftWord[] {
  const { ids, language } = clause;
  const drafted: DraftWord[] = [];
  words.forEach((word, at) => {
    if (continuesTerm(words, at)) return;
    const term = writtenTerm(words, at, clause);
    const before = drafted.at(-1);
    if (term && typeof before?.word === 'number') {
      before.id = ids.of(articleBefore(ids.text(before.word), term.spelling ?? term.text, language));
      before.word = ids.word(before.id);
    }
    const own = draftWord(word, clause);
    // What was forced stays sure.
    if (confidences && !ORIGINS[own.origin].isForced) own.confidence = confidences[at];
    drafted.push(term ? { ...own, word: term } : own);
  });
  return drafted;
}

export const draftWords = (words: readonly CandidateWord[], clause: Clause): DraftWord[] =>
  joinParts(draftParts(words, clause), clause).words;

/** A rule that does nothing but meet a demand has the demand's origin, and one that writes a term has the glossary's. */
export function originOf({ origin, arcs, target }: AppliedRule, { tokens }: Clause): Origin {
  if (arcs.some((arc) => tokens[arc].term)) return 'glossary';
  const meetsItsArc = (word: CandidateWord | number): boolean =>
    typeof word === 'object' && word.meets === arcs[0];
  return arcs.length === 1 && target.length > 0 && target.every(meetsItsArc)
    ? forcedOrigin(tokens[arcs[0]])
    : origin;
}

/** `places` has, for each of the candidate's words and for its end, how many of the draft's come before. */
function draftPhrase(
  use: RuleUse,
  clause: Clause,
  places: readonly number[],
  words: readonly DraftWord[],
): DraftPhrase {
  const { arcs, occurrences } = use.rule;
  const origin = originOf(use.rule, clause);
  const rangeOf = (arc: number): Range => [clause.tokens[arc].start, clause.tokens[arc].end];
  const children = use.children.map((child) => draftPhrase(child, clause, places, words));
  const bounds = [...arcs.flatMap(rangeOf), ...children.flatMap(({ sourceRange }) => sourceRange)];
  const isGuessed = (arc: number): boolean | undefined =>
    origin === 'similar' ? clause.lattice.arcs[arc].isSimilar : ORIGINS[origin].isGuess;
  const wordRange: Range = [places[use.wordRange[0]], places[use.wordRange[1]]];
  const builtIn = (range: Range): number =>
    words.slice(...range).filter((word) => word.origin === 'built').length;
  const builds = builtIn(wordRange) > sum(children.map((child) => builtIn(child.wordRange)));
  return {
    sourceRange: [Math.min(...bounds), Math.max(...bounds)],
    wordRange,
    origin: builds && origin === 'rule' ? 'built' : origin,
    occurrences,
    guessed: arcs.flatMap((arc) => (isGuessed(arc) ? [clause.tokens[arc].guessedWord ?? rangeOf(arc)] : [])),
    values: use.values,
    children,
  };
}

/** A candidate that has no derivation has a phrase for each run of words of one origin. */
function stepsOf({ words, path, derivation }: Candidate): RuleUse[] {
  if (derivation) return derivation.steps();
  const linked = words.flatMap(({ links }, at) => (links.length > 0 ? at : []));
  const changes = linked.filter((at, nth) => nth > 0 && words[at].origin !== words[linked[nth - 1]].origin);
  return [0, ...changes].map((start, nth) => {
    const target = words.slice(start, changes[nth]);
    const arcs = path.filter((arc) => linked.length === 0 || target.some(({ links }) => links.includes(arc)));
    const { origin = 'rule', occurrences = 0 } = target.find(({ links }) => links.length > 0) ?? {};
    const wordRange: Range = [start, start + target.length];
    return { rule: { origin, occurrences, arcs, target }, wordRange, values: NO_VALUES, children: [] };
  });
}

/** Unless it is to be explained, its words have no `confidences`, and it has no phrases. */
export function readDraft(
  { candidate, score, values }: Scored,
  clause: Clause,
  confidences?: number[],
): Draft {
  const { words } = candidate;
  const joined = joinParts(draftParts(words, clause, confidences), clause);
  // A built word belongs to the phrase that wrote its stem.
  const stems = new Set(joined.stems);
  const places = [0];
  for (let at = 0, part = 0; at < words.length; at++)
    places.push(places[at] + Number(!continuesTerm(words, at) && stems.has(part++)));
  return {
    words: joined.words,
    score,
    values,
    phrases: confidences
      ? stepsOf(candidate).map((use) => draftPhrase(use, clause, places, joined.words))
      : [],
    path: candidate.path.flatMap((arc) => clause.tokens[arc].term?.parts ?? clause.tokens[arc]),
  };
}
