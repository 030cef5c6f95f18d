import type { Demand, Lattice } from '../lattice/lattice.ts';

/** Whether a target side, `symbols` from `start` up to `end`, may be used. */
export type TargetTest = (symbols: ArrayLike<number>, start: number, end: number) => boolean;

/** The length of the form of `demand` that stands at `at`, or 0. */
export function formAt({ forms }: Demand, symbols: ArrayLike<number>, at: number, end: number): number {
  for (const form of forms) {
    if (
      form[0] === symbols[at] &&
      at + form.length <= end &&
      form.every((word, nth) => word === symbols[at + nth])
    )
      return form.length;
  }
  return 0;
}

/** Passes the target sides that meet the demands of the arcs `covered`, and no exact demand of any other. */
export function demandTest({ arcs, demands }: Lattice, covered: readonly number[]): TargetTest {
  const wanted = demands.map((_, demand) => covered.filter((arc) => arcs[arc].demand === demand).length);
  return (symbols, start, end) =>
    demands.every((demand, nth) => {
      let held = 0;
      for (let at = start; at < end;) {
        const length = formAt(demand, symbols, at, end);
        if (length > 0) held++;
        at += length || 1;
      }
      return held === wanted[nth] || (held > wanted[nth] && wanted[nth] === 0 && !demand.exact);
    });
}

/** By position in `symbols`: which of the arcs `covered` has its demand met there. */
export function findDemands(
  { arcs, demands }: Lattice,
  covered: readonly number[],
  symbols: ArrayLike<number>,
): (number | undefined)[] {
  const met: (number | undefined)[] = [];
  for (const arc of covered) {
    const { demand } = arcs[arc];
    for (let at = 0; demand !== undefined && at < symbols.length; at++) {
      const length = met[at] === undefined ? formAt(demands[demand], symbols, at, symbols.length) : 0;
      for (let nth = 0; nth < length; nth++) met[at + nth] = arc;
      if (length > 0) break;
    }
  }
  return met;
}
