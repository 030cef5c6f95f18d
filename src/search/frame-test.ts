/** Which target sides keep the input's frame at one match: its demands, its zones, and the words that it licenses. */
import { linkSource, linkTarget } from '../align/links.ts';
import type { Demand, Lattice, Zone } from '../lattice/lattice.ts';
import { FIRST_GAP, GAP } from '../rules/rule-table.ts';
import { findDemands, timesMet } from './demands.ts';
import { keepsZone, placesAgainst, type Span, zonesAtStake } from './zones.ts';

export interface SourceSymbol extends Span {
  /** Or `GAP`. */
  arc: number;
}

/** By position in a target side, the arcs that it is linked to. `source` has an arc or `GAP` for each symbol. */
export function linkedArcs(
  source: readonly number[],
  length: number,
  links: Iterable<number> | undefined,
): number[][] {
  const linked: number[][] = [];
  while (linked.length < length) linked.push(links ? [] : source.filter((arc) => arc !== GAP));
  for (const link of links ?? []) linked[linkTarget(link)]?.push(source[linkSource(link)]);
  return linked;
}

export class FrameTest {
  /** Tests with the same key pass the same target sides of one source side. It is empty where nothing is at stake. */
  readonly key: string;
  private readonly lattice: Lattice;
  private readonly source: readonly SourceSymbol[];
  private readonly zones: readonly Zone[];
  private readonly demanding: number[];
  /** By demand: how often it must be met here. */
  private readonly wanted: number[];

  private constructor(lattice: Lattice, source: readonly SourceSymbol[], zones: readonly Zone[]) {
    const demands = source.map(({ arc }, at) =>
      arc === GAP || arc === source[at - 1]?.arc ? undefined : lattice.arcs[arc].demand,
    );
    this.lattice = lattice;
    this.source = source;
    this.zones = zones;
    this.demanding = source.filter((_, at) => demands[at] !== undefined).map(({ arc }) => arc);
    this.wanted = lattice.demands.map(() => 0);
    for (const demand of demands) if (demand !== undefined) this.wanted[demand]++;
    this.key = this.demanding.length > 0 ? demands.join() : '';
    for (const zone of zones) this.key += ` ${placesAgainst(zone, source)}`;
  }

  /** Nothing, if no rule can keep the frame there. */
  static at(lattice: Lattice, source: readonly SourceSymbol[]): FrameTest | undefined {
    const zones = zonesAtStake(lattice.zones, source);
    return zones && new FrameTest(lattice, source, zones);
  }

  /** Whether a reserved word may come out here. */
  licenses(word: number): boolean {
    const { licensed, demands } = this.lattice;
    const isWanted = ({ forms }: Demand, nth: number): boolean =>
      this.wanted[nth] > 0 && forms.some((form) => form.includes(word));
    return licensed.includes(word) || demands.some(isWanted);
  }

  get hasZones(): boolean {
    return this.zones.length > 0;
  }

  passes(target: ArrayLike<number>, links: Iterable<number> | undefined): boolean {
    return this.meetsDemands(target, 0, target.length) && (!this.hasZones || this.keepsZones(target, links));
  }

  /** Those of its own arcs, and no exact demand of another. */
  meetsDemands(symbols: ArrayLike<number>, start: number, end: number): boolean {
    const { wanted } = this;
    const { demands } = this.lattice;
    for (let nth = 0; nth < demands.length; nth++)
      if (
        (wanted[nth] > 0 || demands[nth].exact) &&
        timesMet(demands[nth], symbols, start, end) !== wanted[nth]
      )
        return false;
    return true;
  }

  /** Without `links`, each word stands for every arc. */
  keepsZones(target: ArrayLike<number>, links: Iterable<number> | undefined): boolean {
    const spans = this.standsFor(target, links);
    return this.zones.every((zone) => keepsZone(zone, this.source, spans));
  }

  /** A word that meets a demand stands for that arc alone, and no other word stands for it. */
  private standsFor(target: ArrayLike<number>, links: Iterable<number> | undefined): Span[][] {
    const { source, demanding } = this;
    const linked = linkedArcs(
      source.map(({ arc }) => arc),
      target.length,
      links,
    );
    const met = findDemands(this.lattice, demanding, target, linked);
    const gaps = source.filter(({ arc }) => arc === GAP);
    return linked.map((own, at) => {
      if (target[at] < 0) return [gaps[target[at] === FIRST_GAP ? 0 : 1]];
      const isOwn = (arc: number): boolean =>
        met[at] === undefined ? own.includes(arc) && !demanding.includes(arc) : arc === met[at];
      return source.filter(({ arc }) => arc !== GAP && isOwn(arc));
    });
  }
}
