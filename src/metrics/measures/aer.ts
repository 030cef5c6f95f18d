import { UserError } from '../../base/errors.ts';

/** A link as a source position and a target position, counted from 0. */
export type WordLink = readonly [source: number, target: number];

/** A sure link is also possible, whether or not `possible` repeats it. */
export interface GoldAlignment {
  sure: readonly WordLink[];
  possible: readonly WordLink[];
}

/** Percentages. */
export interface AlignmentScore {
  aer: number;
  precision: number;
  recall: number;
}

const distinct = (links: readonly WordLink[]): Set<string> => new Set(links.map(String));

/** Alignment error rate (Och and Ney 2003) over the first pairs: as many as have gold links. */
export function alignmentErrorRate(
  alignments: readonly (readonly WordLink[])[],
  gold: readonly GoldAlignment[],
): AlignmentScore {
  if (alignments.length < gold.length) {
    throw new UserError(`there are ${gold.length} gold alignments, but only ${alignments.length} to score`);
  }
  let proposed = 0;
  let wanted = 0;
  let sureFound = 0;
  let possibleFound = 0;
  gold.forEach((reference, pair) => {
    const sure = distinct(reference.sure);
    const possible = distinct(reference.possible);
    wanted += sure.size;
    for (const link of distinct(alignments[pair])) {
      proposed++;
      if (sure.has(link)) sureFound++;
      if (sure.has(link) || possible.has(link)) possibleFound++;
    }
  });
  const percent = (part: number, whole: number): number => (whole === 0 ? 100 : (100 * part) / whole);
  return {
    aer: 100 - percent(sureFound + possibleFound, proposed + wanted),
    precision: percent(possibleFound, proposed),
    recall: percent(sureFound, wanted),
  };
}
