import type { Demand, Lattice } from '../lattice/lattice.ts';

/** A term has a form for each of its compounds, so longer lists are looked up by their first words. */
const MOST_SCANNED = 8;
const indexes = new WeakMap<Demand, Map<number, number[][]>>();

function formsFrom(demand: Demand, word: number): readonly number[][] | undefined {
  if (demand.forms.length <= MOST_SCANNED) return demand.forms;
  let index = indexes.get(demand);
  if (!index) {
    indexes.set(demand, (index = new Map<number, number[][]>()));
    for (const form of demand.forms) if (!index.get(form[0])?.push(form)) index.set(form[0], [form]);
  }
  return index.get(word);
}

/** The length of the form of `demand` that stands at `at` and ends by `end`, or 0. */
function formAt(demand: Demand, symbols: ArrayLike<number>, at: number, end = symbols.length): number {
  const forms = formsFrom(demand, symbols[at]);
  if (!forms) return 0;
  for (const form of forms) {
    if (form[0] !== symbols[at] || at + form.length > end) continue;
    if (form.every((word, nth) => word === symbols[at + nth])) return form.length;
  }
  return 0;
}

/** How often a target side, from `start` up to `end`, meets a demand. */
export function timesMet(
  demand: Demand,
  symbols: ArrayLike<number>,
  start = 0,
  end = symbols.length,
): number {
  let times = 0;
  for (let at = start; at < end;) {
    const length = formAt(demand, symbols, at, end);
    if (length > 0) times++;
    at += length || 1;
  }
  return times;
}

/**
 * By position in `symbols`: which of the arcs `covered` has its demand met there. Where two make the same demand, each
 * takes the word that it is linked to; `linked` has the arcs of each position.
 */
export function findDemands(
  { arcs, demands }: Lattice,
  covered: readonly number[],
  symbols: ArrayLike<number>,
  linked: readonly (readonly number[])[] = [],
): (number | undefined)[] {
  const met: (number | undefined)[] = [];
  for (const needsLink of [true, false]) {
    for (const arc of covered) {
      const { demand } = arcs[arc];
      if (demand === undefined || met.includes(arc)) continue;
      for (let at = 0; at < symbols.length; at++) {
        if (met[at] !== undefined || (needsLink && !linked[at]?.includes(arc))) continue;
        const length = formAt(demands[demand], symbols, at);
        for (let nth = 0; nth < length; nth++) met[at + nth] = arc;
        if (length > 0) break;
      }
    }
  }
  return met;
}
