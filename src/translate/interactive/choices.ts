import { NONE } from '../../forest/forest.ts';
import { edgePosteriors } from '../../forest/posteriors.ts';
import { applyOption } from '../../rerank/proposers/search.ts';
import type { Decoder } from '../../search/decoder.ts';
import type { Origin } from '../../text/origins.ts';
import type { Word } from '../../text/target-ids.ts';
import type { Range } from '../../text/tokens/token.ts';
import { POSTERIOR_SCALE } from '../confidence/evidence.ts';
import { draftWords, originOf } from '../candidates/draft.ts';
import type { Clause } from '../input/clause.ts';

/** One translation of a stretch of the source. */
export interface Choice {
  text: string;
  origin: Origin;
  /** Its share of the forest's translations that take the stretch as one phrase. 0 if the search dropped it. */
  probability: number;
}

/** The phrases that cover exactly `range`, the likeliest in their sentence first. */
export function findChoices(
  decoder: Decoder,
  clause: Clause,
  [start, end]: Range,
  write: (words: Word[]) => string,
): Choice[] {
  const { search } = decoder;
  const { options, matches } = search;
  const forest = search.decode(clause.lattice);
  const posteriors = new Map<number, number>();
  const covering = new Set<number>();
  for (let match = 0; match < matches.start.length; match++) {
    const arcs = matches.arcs(match);
    if (clause.tokens[arcs[0]]?.start === start && clause.tokens[arcs[arcs.length - 1]].end === end)
      covering.add(match);
  }
  edgePosteriors(forest, POSTERIOR_SCALE).forEach((posterior, edge) => {
    const option = forest.label[edge];
    if (covering.has(forest.match[edge])) posteriors.set(option, (posteriors.get(option) ?? 0) + posterior);
  });

  const choices = new Map<string, Choice & { estimate: number }>();
  let total = 0;
  for (const match of covering) {
    for (let at = matches.list.items[match]; options.ranked.items[at] !== NONE; at++) {
      const option = options.ranked.items[at];
      if (options.hasGaps(option)) continue;
      const rule = applyOption(decoder, clause.lattice, option, match);
      const words = rule.target.filter((symbol) => typeof symbol !== 'number');
      const text = write(draftWords(words, clause).map(({ word }) => word));
      const choice = choices.get(text) ?? {
        text,
        origin: originOf(rule, clause),
        probability: 0,
        estimate: options.estimate.items[option],
      };
      choices.set(text, choice);
      choice.probability += posteriors.get(option) ?? 0;
      total += posteriors.get(option) ?? 0;
      posteriors.delete(option);
    }
  }
  return [...choices.values()]
    .sort((a, b) => b.probability - a.probability || b.estimate - a.estimate)
    .map(({ text, origin, probability }) => ({ text, origin, probability: probability / (total || 1) }));
}
