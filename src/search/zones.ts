/** Keeps the translation of each zone in one piece: within a rule, and from one phrase to the next. */
import type { Zone } from '../lattice/lattice.ts';

/** The nodes between which a source symbol lies: an arc, or all that a gap holds. */
export interface Span {
  from: number;
  to: number;
}

const isInside = ({ from, to }: Span, zone: Zone): boolean => from >= zone.start && to <= zone.end;
const holds = ({ from, to }: Span, zone: Zone): boolean => from <= zone.start && to >= zone.end;
const overlaps = ({ from, to }: Span, zone: Zone): boolean => from < zone.end && to > zone.start;

/** The rule's first symbol holds all of a zone that must come first. */
const standsFirst = (source: readonly Span[], zone: Zone): boolean =>
  !!zone.isFirst && holds(source[0], zone);

/** The zones on which a rule with this source side has a bearing, or nothing if a gap of it straddles one. */
export function zonesAtStake(zones: readonly Zone[], source: readonly Span[]): Zone[] | undefined {
  const whole = { from: source[0].from, to: source[source.length - 1].to };
  const atStake = zones.filter((zone) => {
    if (standsFirst(source, zone)) return source.length > 1;
    if (!overlaps(whole, zone) || source.some((span) => holds(span, zone))) return false;
    const hasEdge = (zone.leads && whole.from === zone.start) || (zone.trails && whole.to === zone.end);
    return hasEdge || !!zone.isTight || !isInside(whole, zone);
  });
  const straddles = (zone: Zone): boolean =>
    !standsFirst(source, zone) && source.some((span) => overlaps(span, zone) && !isInside(span, zone));
  return atStake.some(straddles) ? undefined : atStake;
}

/** All that `keepsZone` asks of a zone and a source side, as a key. */
export function placesAgainst(zone: Zone, source: readonly Span[]): string {
  let places = `${Number(zone.leads)}${Number(zone.trails)}${Number(!!zone.isFirst)}${Number(!!zone.isTight)}`;
  for (const span of source)
    places +=
      Number(isInside(span, zone)) + 2 * Number(span.from === zone.start) + 4 * Number(span.to === zone.end);
  return places;
}

/** Whether a rule's target side keeps a zone. `target` has, for each symbol, the source symbols that it stands for. */
export function keepsZone(
  zone: Zone,
  source: readonly Span[],
  target: readonly (readonly Span[])[],
): boolean {
  if (standsFirst(source, zone)) return target.find((spans) => spans.length > 0)?.includes(source[0]) ?? true;
  const isIn = (spans: readonly Span[]): boolean => spans.some((span) => isInside(span, zone));
  const isOut = (spans: readonly Span[]): boolean => spans.some((span) => !isInside(span, zone));
  const [first, last] = [target.findIndex(isIn), target.findLastIndex(isIn)];
  if (first < 0) return true;
  const [from, to] = [source[0].from, source[source.length - 1].to];
  const [beganEarlier, goesOn] = [from > zone.start, to < zone.end];
  const within = target.slice(beganEarlier || zone.isFirst ? 0 : first, goesOn ? target.length : last + 1);
  // Where no mark divides them, a word may stand for words on both sides of the edge.
  const isMarked = zone.leads || zone.trails;
  if (within.some((spans) => isOut(spans) && (isMarked || !isIn(spans)))) return false;
  if (zone.isTight && within.some((spans) => spans.length === 0)) return false;

  const isOpener = (spans: readonly Span[]): boolean => spans.some((span) => span.from === zone.start);
  const isCloser = (spans: readonly Span[]): boolean => spans.some((span) => span.to === zone.end);
  if (zone.leads && !beganEarlier && !isOpener(target[first])) return false;
  if (zone.trails && !goesOn && !isCloser(target[last])) return false;
  // A rule that holds only the mark may not put a word of its own on the inner side.
  const inner = source.filter((span) => isInside(span, zone));
  if (inner.length > 1 || inner.length === source.length) return true;
  return !(zone.leads && goesOn && last + 1 < target.length) && !(zone.trails && beganEarlier && first > 0);
}

/** Where phrase search may go next, given the holes that are left. A zone that is begun must be finished. */
export class ZoneGuard {
  /** The first node of the innermost begun zone that is still to translate, or else of the input. */
  vacancy = 0;
  /** No phrase may start here or later. */
  limit = 0;
  private zones: readonly Zone[] = [];
  /** By zone: its first node that is still to translate, or its end. */
  private readonly vacancies: number[] = [];

  /** `bounds` has each hole's start and end, from `firstHole` up to `lastHole`. Zones come outermost first. */
  load(zones: readonly Zone[], bounds: Int32Array, firstHole: number, lastHole: number): void {
    this.zones = zones;
    this.vacancy = bounds[firstHole];
    this.limit = bounds[lastHole - 1];
    for (let nth = 0; nth < zones.length; nth++) {
      const { start, end, isFirst } = zones[nth];
      let hole = firstHole;
      while (hole < lastHole && bounds[hole + 1] <= start) hole += 2;
      const vacancy = hole < lastHole ? Math.min(end, Math.max(start, bounds[hole])) : end;
      this.vacancies[nth] = vacancy;
      if (vacancy === end || (!isFirst && vacancy === start && bounds[hole + 1] >= end)) continue;
      this.vacancy = vacancy;
      this.limit = end;
    }
  }

  /** The furthest node at which a phrase from `start` may end. It is `start` itself if none may start there. */
  furthestEnd(start: number): number {
    if (start < this.vacancy || start >= this.limit) return start;
    let furthest = Infinity;
    for (let nth = 0; nth < this.zones.length; nth++) {
      const zone = this.zones[nth];
      if (start <= this.vacancies[nth] || start >= zone.end) continue;
      // The phrase passes over a part of the zone, so it can neither begin it nor finish it.
      if (zone.leads && this.vacancies[nth] === zone.start) return start;
      furthest = Math.min(furthest, zone.trails ? this.tailOf(nth) : zone.end);
    }
    return Math.max(start, furthest);
  }

  /** Where the part of a zone starts that must come last. An inner zone that ends with it could not be finished early. */
  private tailOf(nth: number): number {
    const { end } = this.zones[nth];
    for (let inner = nth + 1; inner < this.zones.length; inner++) {
      const zone = this.zones[inner];
      if (zone.end === end && zone.start > this.vacancies[nth]) return zone.start;
    }
    return end - 1;
  }
}
