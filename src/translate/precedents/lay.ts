/** Works out which words of a stored translation still hold for a new source, and where the rest must go. */
import { linkSource, linkTarget } from '../../align/links.ts';
import type { PathStep } from '../../lattice/closest-path.ts';
import type { Hole, Precedent } from '../../lattice/precedent.ts';

export interface LinkedPair {
  sourceLength: number;
  words: number[];
  links: Int32Array;
}

/** A word that is linked to a changed word is stale, and so whatever else it translated has changed too. */
function findStale(
  { sourceLength, words, links }: LinkedPair,
  steps: PathStep[],
): Record<'changed' | 'stale', Uint8Array> {
  const changed = new Uint8Array(sourceLength).fill(1);
  for (const { place } of steps) if (place >= 0) changed[place] = 0;
  const stale = new Uint8Array(words.length);
  for (let spreads = true; spreads;) {
    spreads = false;
    for (const link of links) {
      const [from, to] = [linkSource(link), linkTarget(link)];
      if (changed[from] === stale[to]) continue;
      changed[from] = stale[to] = 1;
      spreads = true;
    }
  }
  return { changed, stale };
}

/** `sources` has, for each word of the translation, the places in the stored source that it is linked to. */
function findHoles(steps: PathStep[], changed: Uint8Array, sources: number[][]): Hole[] {
  const wordsFor = (start: number, end: number): number[] =>
    sources.flatMap((own, at) => (own.some((place) => place >= start && place < end) ? at : []));
  /** New words take the place of the old, or else stand beside what translates a neighbour. */
  const placesBetween = (before: number, after: number): number[] => {
    const replaced = wordsFor(before + 1, after);
    if (replaced.length > 0) return replaced.filter((at) => !replaced.includes(at - 1));
    const left = before < 0 ? [0] : wordsFor(before, before + 1).map((at) => at + 1);
    const right = after === changed.length ? [sources.length] : wordsFor(after, after + 1);
    return [...new Set([...left.slice(-1), ...right.slice(0, 1)])];
  };
  const holes: Hole[] = [];
  let [arcs, before]: [number[], number] = [[], -1];
  for (const { arc, place } of [...steps, { arc: -1, place: changed.length }]) {
    if (place < 0 || changed[place]) arcs.push(arc);
    else {
      if (arcs.length > 0) holes.push({ arcs, places: placesBetween(before, place) });
      [arcs, before] = [[], place];
    }
  }
  return holes;
}

export function layPrecedent(pair: LinkedPair, steps: PathStep[], likeness: number): Precedent {
  const { changed, stale } = findStale(pair, steps);
  const sources = pair.words.map((): number[] => []);
  for (const link of pair.links) sources[linkTarget(link)].push(linkSource(link));
  const linked = sources.flatMap((own, at) => (own.length > 0 ? at : []));
  // An unlinked word stays if a linked word on either side does.
  const stays = (at: number): boolean =>
    [linked.findLast((other) => other <= at), linked.find((other) => other >= at)].some(
      (other) => other !== undefined && !stale[other],
    );
  const arcsAt = (places: number[]): number[] =>
    steps.flatMap(({ arc, place }) => (places.includes(place) ? arc : []));
  return {
    likeness,
    words: pair.words,
    links: sources.map((own, at) => (stays(at) ? arcsAt(own) : null)),
    path: steps.map(({ arc }) => arc),
    holes: findHoles(steps, changed, sources),
  };
}
