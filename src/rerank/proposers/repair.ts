/** Repairs near matches: keeps what still holds, and fills each hole as one of the search's candidates does. */
import { link } from '../../align/links.ts';
import { range } from '../../base/lists.ts';
import type { Lattice } from '../../lattice/lattice.ts';
import type { Hole, Precedent } from '../../lattice/precedent.ts';
import { findDemands } from '../../search/demands.ts';
import { FrameTest } from '../../search/frame-test.ts';
import { bringsIn, type ReservedWords } from '../../search/reserved.ts';
import { type Candidate, type CandidateWord, keyOf, onlyNew, type Proposer } from '../candidate.ts';

const REPAIRS_PER_MATCH = 6;
const REPAIRED_MATCHES = 3;

/** The donor's words for a hole, with the unlinked ones among them. */
function fillingOf({ arcs }: Hole, { words }: Candidate): CandidateWord[] {
  const isOwn = ({ links, meets }: CandidateWord): boolean =>
    meets === undefined ? links.some((arc) => arcs.includes(arc)) : arcs.includes(meets);
  const [first, last] = [words.findIndex(isOwn), words.findLastIndex(isOwn)];
  return words.slice(first, last + 1).filter((word) => isOwn(word) || word.links.length === 0);
}

/** A filling may bring words that the match has kept beside it, such as an article. They stand once. */
function withoutEchoes(words: CandidateWord[]): CandidateWord[] {
  for (let seam = 1; seam < words.length; seam++) {
    if ((words[seam].origin === 'match') === (words[seam - 1].origin === 'match')) continue;
    const echoes = (length: number): boolean =>
      range(length).every((nth) => words[seam + nth]?.id === words[seam - length + nth]?.id);
    const length = [3, 2, 1].find((one) => one <= seam && echoes(one));
    if (length) return withoutEchoes(words.toSpliced(seam, length));
  }
  return words;
}

/** `way` picks among each hole's places. */
function fill({ words, links, holes }: Precedent, fillings: CandidateWord[][], way: number): CandidateWord[] {
  const repaired: CandidateWord[] = [];
  for (let at = 0; at <= words.length; at++) {
    holes.forEach(({ places }, hole) => {
      if (places[Math.min(way, places.length - 1)] === at) repaired.push(...fillings[hole]);
    });
    const own = links[at];
    if (own) repaired.push({ id: words[at], links: own, origin: 'match', occurrences: 1 });
  }
  return withoutEchoes(repaired);
}

/** The words, knowing which demands they meet, or nothing if they break the frame. */
function framed(
  words: CandidateWord[],
  path: number[],
  lattice: Lattice,
  reserved?: ReservedWords,
): CandidateWord[] | undefined {
  const ids = Int32Array.from(words, ({ id }) => id);
  const test = FrameTest.at(
    lattice,
    path.map((arc) => ({ ...lattice.arcs[arc], arc })),
  );
  const links = words.flatMap((word, at) => word.links.map((arc) => link(path.indexOf(arc), at)));
  if (!test?.passes(ids, links) || (reserved && bringsIn(reserved, ids, 0, ids.length, test)))
    return undefined;
  const met = findDemands(
    lattice,
    path,
    ids,
    words.map((word) => word.links),
  );
  return words.map((word, at) => ({ ...word, meets: met[at] }));
}

export function repairProposer(reserved?: ReservedWords): Proposer {
  function* repairsOf(
    precedent: Precedent,
    lattice: Lattice,
    donors: readonly Candidate[],
  ): Iterable<Candidate> {
    const { holes, path } = precedent;
    const ways = Math.max(1, ...holes.map(({ places }) => places.length));
    const isOnPath = (arc: number): boolean => path.includes(arc);
    const tried = new Set<string>();
    for (const donor of donors) {
      const fillings = holes.map((hole) => fillingOf(hole, donor));
      const key = fillings.map(keyOf).join(' ');
      if (tried.has(key) || !fillings.flat().every(({ links }) => links.every(isOnPath))) continue;
      if (!holes.every(({ arcs }) => arcs.every((arc) => donor.path.includes(arc)))) continue;
      tried.add(key);
      for (let way = 0; way < ways; way++) {
        const words = framed(fill(precedent, fillings, way), path, lattice, reserved);
        if (words?.length)
          yield { origin: 'match', words, path, repairs: { likeness: precedent.likeness, donor } };
      }
      if (tried.size * ways >= REPAIRS_PER_MATCH) return;
    }
  }

  return (lattice, _, earlier) => {
    const repairable = lattice.precedents
      .slice(0, REPAIRED_MATCHES)
      .filter(({ holes }) => holes.every(({ places }) => places.length > 0));
    if (repairable.length === 0) return [];
    const isNew = onlyNew(earlier);
    return repairable.flatMap((precedent) => [...repairsOf(precedent, lattice, earlier)].filter(isNew));
  };
}
