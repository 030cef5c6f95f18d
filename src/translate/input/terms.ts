/** What a glossary's terms add to a lattice. */
import type { Demand, Offer } from '../../lattice/lattice.ts';
import type { Glossary, SourceToken } from '../../memory/glossary.ts';
import type { TargetIds } from '../../text/target-ids.ts';

/** A form that no rule gives is scored as a rule of this log probability, so that rules come first. Chosen on dev sets. */
const OFFER_SCORE = -1.5;

/** Forbidden terms make an exact demand that no arc has, so no rule may meet it. */
export function termBars(
  glossary: Glossary | undefined,
  tokens: readonly SourceToken[],
  line: string,
  ids: TargetIds,
): { demands: Demand[]; forbids?: (text: string) => boolean } {
  if (!glossary?.list.forbidsAny || tokens.length === 0) return { demands: [] };
  const [start, end] = [
    Math.min(...tokens.map(({ start }) => start)),
    Math.max(...tokens.map(({ end }) => end)),
  ];
  const words = tokens.flatMap(({ text, term }) => (term ? [] : text));
  const bars = glossary.bars.find(line.slice(start, end), words);
  // A forbidden word may stand in for a term, which is written in its place.
  const standIns = new Set(
    tokens.flatMap(({ term }) => term?.choices.map(({ words }) => words.join(' ')) ?? []),
  );
  const forms = (bars?.forms ?? []).filter((form) => !standIns.has(form.join(' ')));
  const demand = { forms: forms.map((form) => form.map((word) => ids.of(word))), exact: true };
  return { demands: forms.length > 0 ? [demand] : [], forbids: bars?.forbids };
}

export function termOffers(tokens: readonly SourceToken[], ids: TargetIds): Offer[] {
  return tokens.flatMap(({ term }, arc) =>
    (term?.choices ?? [])
      .filter(({ isOffered }) => isOffered)
      .map(({ words }): Offer => ({
        arcs: [arc],
        words: words.map((word) => ids.of(word)),
        origin: 'glossary',
        logProbability: OFFER_SCORE,
      })),
  );
}
