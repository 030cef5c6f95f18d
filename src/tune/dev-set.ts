import { FloatList, IntList, range } from '../base/lists.ts';
import { sequenceAt, SequenceList } from '../base/sequences.ts';
import { type Demand, Lattice } from '../lattice/lattice.ts';

export interface DevItem {
  lattice: Lattice;
  references: number[][];
}

/** Inputs and references as ids, so that each round of tuning starts from the search. */
export interface DevSet {
  /** By sentence, into the arc columns. */
  arcStarts: Int32Array;
  /** Each arc's start, end, word, copy and demand, which is -1 if it has none. */
  arcs: Int32Array;
  arcScores: Float64Array;
  /** By sentence. */
  demands: (readonly Demand[])[];
  /** By sentence, into `referenceStarts`. */
  firstReferences: Int32Array;
  referenceStarts: Int32Array;
  referenceWords: Int32Array;
}

const ARC_STRIDE = 5;

export function packDevSet(items: DevItem[]): DevSet {
  const [arcStarts, arcs, firstReferences] = [new IntList(), new IntList(), new IntList()];
  const arcScores = new FloatList();
  const references = new SequenceList();
  arcStarts.push(0);
  firstReferences.push(0);
  for (const item of items) {
    for (const { from, to, word, copy, score, demand = -1 } of item.lattice.arcs) {
      arcs.append([from, to, word, copy, demand]);
      arcScores.push(score);
    }
    for (const reference of item.references) references.add(reference);
    arcStarts.push(arcScores.length);
    firstReferences.push(references.size);
  }
  return {
    arcStarts: arcStarts.view(),
    arcs: arcs.view(),
    arcScores: arcScores.view(),
    demands: items.map(({ lattice }) => lattice.demands),
    firstReferences: firstReferences.view(),
    referenceStarts: references.starts.view(),
    referenceWords: references.items.view(),
  };
}

export const devSize = ({ arcStarts }: DevSet): number => arcStarts.length - 1;

export function devLattice({ arcStarts, arcs, arcScores, demands }: DevSet, sentence: number): Lattice {
  return new Lattice(
    range(arcStarts[sentence + 1] - arcStarts[sentence]).map((nth) => {
      const arc = arcStarts[sentence] + nth;
      const [from, to, word, copy, demand] = arcs.subarray(arc * ARC_STRIDE, (arc + 1) * ARC_STRIDE);
      return { from, to, word, copy, score: arcScores[arc], demand: demand < 0 ? undefined : demand };
    }),
    demands[sentence],
  );
}

export function devReferences(dev: DevSet): Int32Array[][] {
  const { firstReferences } = dev;
  const references = { items: dev.referenceWords, starts: dev.referenceStarts };
  return range(devSize(dev)).map((sentence) =>
    range(firstReferences[sentence + 1] - firstReferences[sentence]).map((nth) =>
      sequenceAt(references, firstReferences[sentence] + nth),
    ),
  );
}
