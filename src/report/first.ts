/** Which segments to translate first, so that the rest gain most: a greedy cover of the job. */
import { sum } from '../base/lists.ts';
import { buildNearIndex } from '../memory/near/layout.ts';
import { NearIndex } from '../memory/near/near-index.ts';
import { matchWords } from '../memory/near/words.ts';
import type { Unit } from './units.ts';

type Repeated = Unit & { copies: number };

export interface Gain<Chosen> {
  unit: Chosen;
  /** In words: the rise in other segments' matches by their lengths, and the uses of unknown words that it teaches. */
  gain: number;
  /** How many other segments gain. */
  helps: number;
}

/** A match under this many percent saves nothing. */
const USEFUL = 60;
const NEIGHBOURS = 20;
/** Each segment is compared with all, so of a larger job only those with the most words are. */
const MOST_COMPARED = 20_000;

const saved = (similarity: number): number => (similarity >= USEFUL ? similarity / 100 : 0);

export function translateFirst<Chosen extends Repeated>(
  all: readonly Chosen[],
  limit: number,
): Gain<Chosen>[] {
  const units = all
    .filter(
      ({ similarity, tokens }) =>
        similarity < 100 && tokens.some(({ kind }) => kind !== 'other' && kind !== 'minor'),
    )
    .sort((a, b) => b.words * b.copies - a.words * a.copies)
    .slice(0, MOST_COMPARED);
  const index = new NearIndex(buildNearIndex(units.map(({ text }, id) => [id, text])));
  const neighbours = units.map(({ text }, own) =>
    index.find(matchWords(text), NEIGHBOURS, USEFUL, ({ id, similarity }) =>
      id === own ? 0 : Math.min(99, similarity),
    ),
  );
  const unknown = units.map(
    ({ tokens }) => new Set(tokens.flatMap(({ kind, text }) => (kind === 'unknown' ? text : []))),
  );
  const holders = new Map<string, Set<number>>();
  unknown.forEach((words, id) =>
    words.forEach((word) => holders.set(word, (holders.get(word) ?? new Set<number>()).add(id))),
  );
  const best = units.map(({ similarity }) => saved(similarity));

  const risesOf = (own: number): { id: number; rise: number }[] =>
    neighbours[own]
      .map(({ id, similarity }) => ({ id, rise: saved(similarity) - best[id] }))
      .filter(({ rise }) => rise > 0);
  const gainOf = (own: number): number =>
    (1 - best[own]) * units[own].words * (units[own].copies - 1) +
    sum(risesOf(own).map(({ id, rise }) => rise * units[id].words * units[id].copies)) +
    sum(Array.from(unknown[own], (word) => (holders.get(word)?.size ?? 1) - 1));

  const chosen: Gain<Chosen>[] = [];
  while (chosen.length < limit) {
    const gains = units.map((_, id) => (best[id] === 1 ? 0 : gainOf(id)));
    const own = gains.reduce((top, gain, id) => (gain > gains[top] ? id : top), 0);
    if (!(gains[own] >= 1)) break;
    const rises = risesOf(own);
    const helped = new Set([
      own,
      ...rises.map(({ id }) => id),
      ...[...unknown[own]].flatMap((word) => [...(holders.get(word) ?? [])]),
    ]);
    chosen.push({
      unit: units[own],
      gain: Math.round(gains[own]),
      helps: sum(Array.from(helped, (id) => units[id].copies)) - 1,
    });
    for (const { id, rise } of rises) best[id] += rise;
    for (const word of unknown[own]) holders.delete(word);
    best[own] = 1;
  }
  return chosen;
}
