/** How often the corpus leaves each word of one side alone, with nothing on the other side to show for it. */
import { IntList, range, sum } from '../../base/lists.ts';
import { PairIndex, type PairIndexFields } from '../../base/pair-index.ts';
import { UNKNOWN } from '../../text/vocabulary.ts';
import type { SenseWord } from './words.ts';

/** The index holds idioms: a word, and a neighbour beside which it is often alone ("un po'", "some"). */
export interface UsageFields extends PairIndexFields {
  /** By word, from 0 for one that is always translated up to 1 and beyond. */
  slack: Float32Array;
}

export interface MatchedSentence {
  words: readonly SenseWord[];
  isAlone: readonly boolean[];
}

/** A word that was seldom seen is taken for a content word: it starts with these imagined counts. */
const PRIOR = { alone: 0.1, seen: 2 };
/** The commonest words serve grammar. Each gets this many times its share of the text as further slack. */
const SLACK_BY_SHARE = 20;
const IDIOM = { leastAlone: 2, leastShare: 0.25 };

/** The ids of the words on the left and on the right, told apart by their signs. */
const neighboursOf = (words: readonly SenseWord[], at: number): number[] =>
  [at > 0 ? -words[at - 1].id : UNKNOWN, words.at(at + 1)?.id ?? UNKNOWN].filter((id) => id !== UNKNOWN);

function findIdioms(sentences: readonly MatchedSentence[]): PairIndex {
  const pairs = new PairIndex();
  const [seen, alone] = [new IntList(), new IntList()];
  for (const { words, isAlone } of sentences) {
    words.forEach(({ id }, at) => {
      for (const neighbour of neighboursOf(words, at)) {
        const pair = pairs.add(id, neighbour);
        if (pair === seen.length) for (const counts of [seen, alone]) counts.push(0);
        seen.items[pair]++;
        alone.items[pair] += Number(isAlone[at]);
      }
    });
  }
  const idioms = new PairIndex();
  for (const pair of range(pairs.size)) {
    if (alone.items[pair] >= Math.max(IDIOM.leastAlone, IDIOM.leastShare * seen.items[pair]))
      idioms.add(pairs.firsts[pair], pairs.seconds[pair]);
  }
  return idioms;
}

/** `isName` has a place for each word. A name is no word of grammar, however common it is. */
export function learnUsage(sentences: readonly MatchedSentence[], isName: Uint8Array): UsageFields {
  const [seen, alone] = [new Int32Array(isName.length), new Int32Array(isName.length)];
  for (const { words, isAlone } of sentences) {
    words.forEach(({ id }, at) => {
      seen[id]++;
      alone[id] += Number(isAlone[at]);
    });
  }
  const total = 1 + sum(sentences.map(({ words }) => words.length));
  const slack = Float32Array.from(seen, (count, id) => {
    const rate = (alone[id] + PRIOR.alone) / (count + PRIOR.seen);
    return isName[id] ? rate : rate + (SLACK_BY_SHARE * count) / total;
  });
  slack[UNKNOWN] = 1;
  return { ...findIdioms(sentences).fields(), slack };
}

export class Usage {
  private readonly slack: Float32Array;
  private readonly idioms: PairIndex;

  constructor(fields: UsageFields) {
    this.slack = fields.slack;
    this.idioms = PairIndex.from(fields);
  }

  /** About how often a good translation leaves this word alone, where it stands. */
  slackAt(words: readonly SenseWord[], at: number): number {
    const { id } = words[at];
    return neighboursOf(words, at).some((neighbour) => this.idioms.find(id, neighbour) >= 0)
      ? 1
      : this.slack[id];
  }
}
