/** From stretches of a line to stretches of a graph. */
import { firstWhere, range } from '../../../base/lists.ts';
import { finalNode, type Graph } from '../../../lattice/arcs.ts';
import type { Zone } from '../../../lattice/lattice.ts';
import type { Range, Token } from '../../../text/tokens/token.ts';

/** A stretch of a line whose translation stays in one piece. */
export interface LineZone extends Pick<Zone, 'leads' | 'trails' | 'isTight'> {
  range: Range;
  /** The range is a mark that no word may cross. */
  isWall?: boolean;
  /** It opens with a capital inside a sentence, as the name of a button does. */
  isLabel?: boolean;
}

/** By clause, the zones that reach into it. The clauses are ranges of the line, in order. */
export function shareZones(zones: readonly LineZone[], clauses: readonly Range[]): LineZone[][] {
  const shares = clauses.map((): LineZone[] => []);
  for (const zone of zones) {
    const [start, end] = zone.range;
    for (let at = firstWhere(clauses, (clause) => clause[1] > start); clauses[at]?.[0] < end; at++)
      shares[at].push(zone);
  }
  return shares;
}

/** The nodes that every path passes, each with where the text before it ends and the text after it starts. */
function findCuts(graph: Graph<Token>): { node: number; end: number; start: number }[] {
  const last = finalNode(graph);
  const [ends, starts] = [-Infinity, Infinity].map((bound) => new Array<number>(last + 1).fill(bound));
  const isPassedOver = new Uint8Array(last + 1);
  for (const { from, to, label } of graph) {
    isPassedOver.fill(1, from + 1, to);
    starts[from] = Math.min(starts[from], label?.start ?? Infinity);
    ends[to] = Math.max(ends[to], label?.end ?? -Infinity);
  }
  return range(last + 1).flatMap((node) =>
    isPassedOver[node] ? [] : { node, end: ends[node], start: starts[node] },
  );
}

const cross = (a: Zone, b: Zone): boolean => a.start < b.start && b.start < a.end && a.end < b.end;

/** What lies before a wall, as far back as the zone that holds it, is one piece that ends with the wall. */
function zonesUpTo(end: number, placed: readonly Zone[], finalNode: number): Zone[] {
  const start = Math.max(
    0,
    ...placed.filter((zone) => zone.start < end && zone.end > end).map((zone) => zone.start),
  );
  const zone = { start, end, leads: false, trails: true, isFirst: start === 0 };
  const isIdle = end - start < 2 || end === finalNode;
  return isIdle || placed.some((other) => cross(other, zone) || cross(zone, other)) ? [] : [zone];
}

/** A zone grows to the nearest nodes that every path passes. Of two that cross, the earlier in `zones` holds. */
export function placeZones(zones: readonly LineZone[], graph: Graph<Token>): Zone[] {
  if (zones.length === 0) return [];
  const cuts = findCuts(graph);
  const final = cuts[cuts.length - 1];
  const whole = { start: 0, end: final.node, leads: false, trails: false };
  const placed: Zone[] = [];
  for (const {
    range: [from, to],
    leads,
    trails,
    isWall,
    isTight,
  } of zones) {
    if (isWall) continue;
    const first = cuts.findLast(({ end }) => end <= from) ?? cuts[0];
    const last = cuts.find(({ start }) => start >= to) ?? final;
    const zone = {
      start: first.node,
      end: last.node,
      leads: leads && first.start === from,
      trails: trails && last.end === to,
      ...(isTight && first.start === from && last.end === to && { isTight }),
    };
    const isWhole = first === cuts[0] && last === final && !zone.leads && !zone.trails;
    if (
      zone.end - zone.start > 1 &&
      !isWhole &&
      !placed.some((other) => cross(zone, other) || cross(other, zone))
    )
      placed.push(zone);
    // Nothing may come between the parts of a zone that runs on from one clause to the next.
    whole.leads ||= from < cuts[0].start && last !== final;
    whole.trails ||= to > final.end && first !== cuts[0];
  }
  if (whole.leads || whole.trails) placed.unshift(whole);
  for (const { range, isWall } of zones) {
    const end = isWall && cuts.find((cut) => cut.end === range[1])?.node;
    if (end) placed.push(...zonesUpTo(end, placed, final.node));
  }
  return placed.sort((a, b) => a.start - b.start || b.end - a.end);
}
