import { linkSource, linkTarget } from '../../align/links.ts';
import { NONE } from '../../forest/forest.ts';
import { FIRST_GAP, GAP } from '../../rules/rule-table.ts';
import type { Decoder } from '../../search/decoder.ts';
import { COPY, GLUE, OFFER } from '../../search/options.ts';
import type { Range, Token } from '../../text/tokens/token.ts';
import { findDemands } from '../input/demands.ts';
import type { Clause } from '../input/clause.ts';
import type { Word } from '../../text/target-ids.ts';

/**
 * Where a phrase came from. `kept` is a placeholder, a number or a span that the caller named. `similar` is a
 * rule for which an unknown word was read as a known one.
 */
export type Origin =
  'rule' | 'glossary' | 'memory' | 'correction' | 'kept' | 'similar' | 'transliteration' | 'unknown';

/** One use of a rule. */
export interface RuleUse {
  /** Its range in the line. */
  sourceRange: Range;
  /** The hypothesis's words that it wrote, with those of its children. */
  wordRange: Range;
  origin: Origin;
  occurrences: number;
  /** Those of its own tokens that were read as similar words. */
  guessed?: Token[];
  values: Float64Array;
  children: RuleUse[];
}

export interface OutputWord extends Pick<RuleUse, 'origin' | 'occurrences'> {
  word: Word;
  /** As the search knew it. */
  id: number;
  /** The tokens that it is linked to. */
  sources: Token[];
  confidence: number;
}

/** A derivation read out of the decoder, so that it outlives the search. */
export interface Hypothesis {
  words: OutputWord[];
  /** Under the last pass that it went through. */
  score: number;
  values: Float64Array;
  rules: RuleUse[];
  /** The tokens of the path through the input, in no order. */
  path: Token[];
  /** A translation that was not searched for. The words are then its tokens. */
  stored?: string;
}

export const wordsOf = (hypotheses: readonly Hypothesis[]): Word[] =>
  hypotheses.flatMap(({ words }) => words.map(({ word }) => word));

/** The words of one option that covers the arcs `pieces`, with its gaps left in. */
export function readOption(
  { search: { options }, tables }: Decoder,
  option: number,
  pieces: readonly number[],
  { lattice, tokens, ids }: Clause,
): Pick<RuleUse, 'origin' | 'occurrences'> & { symbols: (OutputWord | number)[] } {
  const [table, rule] = [options.table.items[option], options.rule.items[option]];
  const { items, starts } = options.targets;
  const targets = items.items.subarray(starts.items[option], starts.items[option + 1]);
  const own = pieces.filter((arc) => arc !== GAP);
  const offer = table === OFFER ? options.offers[rule] : undefined;
  const links = table >= 0 ? tables[table].linksOf(rule) : (offer?.links ?? []);
  const met = findDemands(lattice, own, targets);
  const forced = (arc: number): Origin => (tokens[arc].term ? 'glossary' : 'kept');
  const ruled = own.some((arc) => lattice.arcs[arc].isSimilar) ? 'similar' : 'rule';
  const free = table === COPY ? 'unknown' : (offer?.origin ?? ruled);
  const occurrences = table >= 0 ? tables[table].fields.occurrences[rule] : (offer?.occurrences ?? 0);

  const symbols: (OutputWord | number)[] = [];
  for (let at = 0; at < targets.length; at += met.get(at)?.length ?? 1) {
    const [id, arc] = [targets[at], met.get(at)?.arc];
    if (id < 0) {
      symbols.push(id);
    } else if (arc === undefined) {
      const linked: number[] = [];
      for (const link of links) if (linkTarget(link) === at) linked.push(pieces[linkSource(link)]);
      const sources = (table >= 0 || offer?.links ? linked : own).map((source) => tokens[source]);
      const word = table === COPY ? tokens[own[0]] : ids.word(id);
      symbols.push({ word, id, sources, origin: free, occurrences, confidence: 1 });
    } else {
      const token = tokens[arc];
      // A number that a rule gives is written as the corpus writes it.
      const word = token.term?.target ?? (token.verbatim || table < 0 ? token : id);
      symbols.push({ word, id, sources: [token], origin: forced(arc), occurrences, confidence: 1 });
    }
  }
  const isForced = own.length === 1 && met.size === 1 && symbols.length === 1;
  return { symbols, origin: isForced ? forced(own[0]) : free, occurrences };
}

const NO_VALUES = new Float64Array(0);

/** Unless it is to be `explained`, it has only its words and score. */
export function readHypothesis(
  decoder: Decoder,
  derivation: number,
  piece: Clause,
  explained: boolean,
): Hypothesis {
  const { derivations } = decoder;
  const { forest, options, matches } = decoder.search;
  const words: OutputWord[] = [];
  const path: Token[] = [];

  const visit = (part: number, into: RuleUse[]): void => {
    if (part === NONE) return;
    const edge = derivations.edge.items[part];
    const option = forest.label.items[edge];
    const [first, second] = [derivations.first.items[part], derivations.second.items[part]];
    if (option === NONE || options.table.items[option] === GLUE) {
      visit(first, into);
      return visit(second, into);
    }
    if (!options.hasGaps(option)) visit(first, into);

    const arcs = matches.symbols(forest.match.items[edge]);
    const { symbols, origin, occurrences } = readOption(decoder, option, arcs, piece);
    const children: RuleUse[] = [];
    const firstWord = words.length;
    for (const symbol of symbols) {
      if (typeof symbol === 'number') visit(symbol === FIRST_GAP ? first : second, children);
      else words.push(symbol);
    }
    if (!explained) return;
    const own = arcs.filter((arc) => arc !== GAP).map((arc) => piece.tokens[arc]);
    path.push(...own.flatMap((token) => token.term?.parts ?? token));
    const bounds = [
      own[0].start,
      own[own.length - 1].end,
      ...children.flatMap(({ sourceRange }) => sourceRange),
    ];
    into.push({
      sourceRange: [Math.min(...bounds), Math.max(...bounds)],
      wordRange: [firstWord, words.length],
      origin,
      occurrences,
      guessed: arcs.flatMap((arc) =>
        origin === 'similar' && piece.lattice.arcs[arc]?.isSimilar ? piece.tokens[arc] : [],
      ),
      values: decoder.valuesOfEdge(edge).slice(),
      children,
    });
  };

  const rules: RuleUse[] = [];
  visit(derivation, rules);
  const values = explained ? new Float64Array(decoder.weights.length) : NO_VALUES;
  if (explained) decoder.addValues(derivation, values);
  return { words, score: derivations.score.items[derivation], values, rules, path };
}
