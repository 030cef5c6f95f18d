import { IntList, range, sum } from '../base/lists.ts';
import { sequenceAt, SequenceList, type Sequences } from '../base/sequences.ts';
import { Lattice, type LatticeFields } from '../lattice/lattice.ts';

export interface DevItem {
  /** One for each clause. */
  lattices: Lattice[];
  references: number[][];
}

/** The dev set as the translator prepares it, so that each round of tuning starts from the search. */
export interface DevInputs {
  /** By sentence, as JSON, since a task reads only some of them. */
  lattices: string[];
  arcCount: number;
}

export interface DevReferences extends Sequences {
  /** By sentence: its first sequence. */
  firstReferences: Int32Array;
}

export function packDevSet(items: DevItem[]): { inputs: DevInputs; references: DevReferences } {
  const [references, firstReferences] = [new SequenceList(), new IntList()];
  firstReferences.push(0);
  for (const item of items) {
    for (const reference of item.references) references.add(reference);
    firstReferences.push(references.size);
  }
  return {
    inputs: {
      lattices: items.map(({ lattices }) => JSON.stringify(lattices)),
      arcCount: sum(items.flatMap(({ lattices }) => lattices.map(({ arcs }) => arcs.length))),
    },
    references: { ...references.view(), firstReferences: firstReferences.view() },
  };
}

export const devLattices = ({ lattices }: DevInputs, sentence: number): Lattice[] =>
  (JSON.parse(lattices[sentence]) as LatticeFields[]).map((fields) => Lattice.from(fields));

export function devReferences(references: DevReferences): Int32Array[][] {
  const { firstReferences } = references;
  return range(firstReferences.length - 1).map((sentence) =>
    range(firstReferences[sentence + 1] - firstReferences[sentence]).map((nth) =>
      sequenceAt(references, firstReferences[sentence] + nth),
    ),
  );
}
