/** Which target sides keep the input's frame at one match: its demands, its zones, and the words that it licenses. */
import { linkSource, linkTarget } from '../align/links.ts';
import type { Lattice } from '../lattice/lattice.ts';
import { FIRST_GAP, GAP } from '../rules/rule-table.ts';
import { findDemands, meetsDemands } from './demands.ts';
import { keepsZone, type Span, zonesAtStake } from './zones.ts';

export interface SourceSymbol extends Span {
  /** Or `GAP`. */
  arc: number;
}

export interface FrameTest {
  /** Without `links`, each word stands for every arc. */
  passes(target: ArrayLike<number>, links: Iterable<number> | undefined): boolean;
  /** Whether a reserved word may come out here. */
  licenses(word: number): boolean;
  /** Few rules may pass, so it is worth looking past the best. */
  isStrict: boolean;
  /** Some exact demand elsewhere in the input may rule out a target side that has no reserved word. */
  mayRefuse: boolean;
}

/** By position in a target side, the arcs that it is linked to. `source` has an arc or `GAP` for each symbol. */
export function linkedArcs(
  source: readonly number[],
  length: number,
  links: Iterable<number> | undefined,
): number[][] {
  const linked = Array.from({ length }, () => (links ? [] : source.filter((arc) => arc !== GAP)));
  for (const link of links ?? []) linked[linkTarget(link)]?.push(source[linkSource(link)]);
  return linked;
}

/** Nothing, if no rule can keep the frame there. */
export function frameTest(lattice: Lattice, source: readonly SourceSymbol[]): FrameTest | undefined {
  const zones = zonesAtStake(lattice.zones, source);
  if (!zones) return undefined;
  const arcs = source.map(({ arc }) => arc);
  const demanding = arcs.filter((arc) => arc !== GAP && lattice.arcs[arc].demand !== undefined);

  /** A word that meets a demand stands for that arc alone, and no other word stands for it. */
  const standsFor = (target: ArrayLike<number>, links: Iterable<number> | undefined): Span[][] => {
    const linked = linkedArcs(arcs, target.length, links);
    const met = findDemands(lattice, demanding, target, linked);
    const gaps = source.filter(({ arc }) => arc === GAP);
    return linked.map((own, at) => {
      if (target[at] < 0) return [gaps[target[at] === FIRST_GAP ? 0 : 1]];
      const isOwn = (arc: number): boolean =>
        met[at] === undefined ? own.includes(arc) && !demanding.includes(arc) : arc === met[at];
      return source.filter(({ arc }) => arc !== GAP && isOwn(arc));
    });
  };

  return {
    isStrict: demanding.length > 0 || zones.length > 0,
    mayRefuse: lattice.demands.some(({ exact }) => exact),
    licenses: (word) =>
      lattice.licensed.includes(word) ||
      demanding.some((arc) =>
        lattice.demands[lattice.arcs[arc].demand ?? 0].forms.some((form) => form.includes(word)),
      ),
    passes(target, links) {
      if (!meetsDemands(lattice, demanding, target)) return false;
      if (zones.length === 0) return true;
      const spans = standsFor(target, links);
      return zones.every((zone) => keepsZone(zone, source, spans));
    },
  };
}
