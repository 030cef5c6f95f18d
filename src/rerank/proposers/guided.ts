/**
 * Lets networks look for candidates in the search's forest, which holds far more than any list (Stahlberg et al.
 * 2016). They choose among the search's words and write none.
 */
import { topIndices } from '../../base/lists.ts';
import { toSequences } from '../../base/sequences.ts';
import { NONE } from '../../forest/forest.ts';
import { type Place, WordWalk } from '../../forest/word-walk.ts';
import type { Network } from '../../neural/network.ts';
import type { Decoder } from '../../search/decoder.ts';
import { UNKNOWN } from '../../text/vocabulary.ts';
import type { Shape, WordShapes } from '../../text/word-parts/shapes.ts';
import { onlyNew, type Proposer } from '../candidate.ts';
import { DerivationReader } from './search.ts';

/** What a network's log probability counts for, beside the first pass's score. */
const SAY = 0.15;
/** Every word costs some probability, so without this the shortest would finish best. */
const WORD_BONUS = 0.1;
const BROKEN_WORD = 0.8;
/** In the first pass's score: how far behind the best way to go on a rule may lie. */
const WIDTH = 1.2;
/** A prefix that lies further behind the best is dropped, even if the beam has room. */
const MARGIN = 1;
/** The network is asked about so many next words of a prefix. */
const BRANCHES = 8;

interface Prefix {
  place: Place;
  state: number;
  logProbability: number;
  /** Where words are built from parts: what is open of the last, and how many are broken. */
  open: Shape;
  broken: number;
}

/** A word that may follow a prefix, or with no branch its end. */
interface Way extends Pick<Prefix, 'open' | 'broken'> {
  prefix: Prefix;
  branch: number;
  symbol: number;
  regret: number;
}

interface Guide {
  walk: WordWalk;
  network: Network;
  beam: number;
  shapes?: WordShapes;
}

function waysOn({ walk, network, shapes }: Guide, prefixes: Prefix[], most: number): Way[] {
  const ways: Way[] = [];
  const add = (prefix: Prefix, branch: number, regret: number): void => {
    const word = branch === NONE ? UNKNOWN : walk.wordOf(branch);
    const symbol = branch === NONE ? network.end : network.symbolOf(word);
    const [open, isBroken] = shapes?.after(prefix.open, word, network.rightToLeft) ?? [prefix.open, false];
    ways.push({ prefix, branch, symbol, regret, open, broken: prefix.broken + Number(isBroken) });
  };
  for (const prefix of prefixes) {
    const { branches, finished } = prefix.place;
    if (finished !== NONE) add(prefix, NONE, walk.regretOfItem(finished));
    for (const branch of branches.slice(0, most)) add(prefix, branch, walk.regretOf(branch));
  }
  return ways;
}

const columnsOf = (ways: Way[]): [states: number[], symbols: number[]] => [
  ways.map(({ prefix }) => prefix.state),
  ways.map(({ symbol }) => symbol),
];

/** A beam search, word by word. It gives the walk's items for the whole translations that it meets, best first. */
function steer(guide: Guide, source: Int32Array, longest: number): number[] {
  const { walk, network, beam } = guide;
  // Half the room is for the judge, which reads many of the same prefixes next.
  const encoded = network.encode(toSequences([source]), 2 * beam * longest);
  const finished: { item: number; score: number }[] = [];
  try {
    let prefixes: Prefix[] = [{ place: walk.start(), state: 0, logProbability: 0, open: 'other', broken: 0 }];
    for (let length = 0, best = -Infinity; prefixes.length > 0; length++) {
      const ways = waysOn(guide, prefixes, length < longest ? BRANCHES : 0);
      if (ways.length === 0) break;
      const totals = encoded
        .predict(...columnsOf(ways))
        .map((own, at) => ways[at].prefix.logProbability + own);
      const scores = totals.map(
        (total, at) => SAY * total - ways[at].regret - BROKEN_WORD * ways[at].broken + WORD_BONUS * length,
      );
      ways.forEach(({ prefix, branch }, at) => {
        if (branch !== NONE) return;
        finished.push({ item: prefix.place.finished, score: scores[at] });
        best = Math.max(best, scores[at]);
        scores[at] = -Infinity;
      });
      const ranked = topIndices(scores, beam);
      const kept = ranked.filter((at) => scores[at] > Math.max(best, scores[ranked[0]]) - MARGIN);
      const states = encoded.step(...columnsOf(kept.map((at) => ways[at])));
      prefixes = kept.map((at, row) => ({
        place: walk.follow(ways[at].branch),
        state: states[row],
        logProbability: totals[at],
        open: ways[at].open,
        broken: ways[at].broken,
      }));
    }
  } finally {
    network.handOver(source, encoded);
  }
  return finished.sort((a, b) => b.score - a.score).map(({ item }) => item);
}

/** It follows the proposer of the same search, and reads the source as that one's best does. */
export function guidedProposer(
  decoder: Decoder,
  network: Network,
  beam: number,
  shapes?: WordShapes,
): Proposer {
  const walk = new WordWalk(decoder.search.forest, network.rightToLeft, WIDTH);
  return (lattice, _, earlier) => {
    const [leader] = earlier;
    const source = Int32Array.from(leader.path, (arc) => lattice.arcs[arc].word);
    const reader = new DerivationReader(decoder, lattice);
    return steer({ walk, network, beam, shapes }, source, 2 * leader.words.length + 4)
      .slice(0, beam)
      .map((item) => reader.candidate(walk.derive(item, decoder.derivations)))
      .filter(onlyNew(earlier));
  };
}
