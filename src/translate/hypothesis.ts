import { NONE } from '../forest/forest.ts';
import { FIRST_GAP } from '../rules/rule-table.ts';
import type { Decoder } from '../search/decoder.ts';
import { COPY, GLUE } from '../search/options.ts';
import type { Token } from '../text/token.ts';

/** One use of a rule. */
export interface RuleUse {
  /** Its range in the line. */
  sourceRange: [number, number];
  /** The hypothesis's words that it wrote, with those of its children. */
  wordRange: [number, number];
  copied: boolean;
  occurrences: number;
  values: Float64Array;
  children: RuleUse[];
}

/** A derivation read out of the decoder, so that it outlives the search. */
export interface Hypothesis {
  /** Target ids, or tokens to be copied. */
  words: (number | Token)[];
  /** Under the last pass that it went through. */
  score: number;
  values: Float64Array;
  rules: RuleUse[];
  /** The tokens of the path through the input, in no order. */
  path: Token[];
}

/** `tokens` has the token of each arc. */
export function readHypothesis(decoder: Decoder, derivation: number, tokens: readonly Token[]): Hypothesis {
  const { derivations, tables } = decoder;
  const { forest, options, matches } = decoder.search;
  const words: Hypothesis['words'] = [];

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
    const symbols = options.targets.items.items.subarray(
      options.targets.starts.items[option],
      options.targets.starts.items[option + 1],
    );
    if (!symbols.includes(FIRST_GAP)) visit(first, into);

    const table = options.table.items[option];
    const own = matches.arcs(forest.origin.items[edge]).map((arc) => tokens[arc]);
    path.push(...own);
    const children: RuleUse[] = [];
    const firstWord = words.length;
    for (const symbol of symbols) {
      if (symbol < 0) visit(symbol === FIRST_GAP ? first : second, children);
      else words.push(table === COPY ? own[0] : symbol);
    }
    const bounds = [
      own[0].start,
      own[own.length - 1].end,
      ...children.flatMap(({ sourceRange }) => sourceRange),
    ];
    into.push({
      sourceRange: [Math.min(...bounds), Math.max(...bounds)],
      wordRange: [firstWord, words.length],
      copied: table === COPY,
      occurrences: table < 0 ? 0 : tables[table].fields.occurrences[options.rule.items[option]],
      values: decoder.valuesOfEdge(edge).slice(),
      children,
    });
  };

  const rules: RuleUse[] = [];
  visit(derivation, rules);
  const values = new Float64Array(decoder.weights.length);
  decoder.addValues(derivation, values);
  return { words, score: derivations.score.items[derivation], values, rules, path };
}
