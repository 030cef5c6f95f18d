import { groupByKey, IntList, withRoom } from '../base/lists.ts';
import { sequenceCount, sequenceLength, SequenceList, type Sequences } from '../base/sequences.ts';
import { canAlign } from './grid.ts';
import { lowerBound } from './lexicon.ts';
import { idLimit } from './shard.ts';

/** How many co-occurrences one shard of source words counts, unless a single word has more. */
const SHARD_COOCCURRENCES = 2_000_000;

export interface AssociationFields {
  /** Source word n has the entries from `starts[n]` up to `starts[n + 1]`, sorted by target word. */
  starts: Int32Array;
  targets: Int32Array;
  /** By entry: minus the natural log of the chance that the two words meet as often as they do. */
  scores: Float32Array;
}

/** How strongly words go together in the sentence pairs of a corpus. Any word id may be asked for. */
export class Association {
  private readonly fields: AssociationFields;

  constructor(fields: AssociationFields) {
    this.fields = fields;
  }

  /** Zero for a pair with no entry, such as one that meets no more often than by chance. */
  score(source: number, target: number): number {
    const entry = this.find(source, target);
    return entry < 0 ? 0 : this.fields.scores[entry];
  }

  /** The pair's entry, or -1. */
  find(source: number, target: number): number {
    const { starts, targets } = this.fields;
    if (source + 1 >= starts.length) return -1;
    const entry = lowerBound(targets, target, starts[source], starts[source + 1]);
    return entry < starts[source + 1] && targets[entry] === target ? entry : -1;
  }
}

/** Which words occur in which sentence pairs, of those that can be aligned. A repeated word counts once. */
export interface Occurrences {
  /** Source word n is in the pairs from `pairs[pairStarts[n]]` up to `pairs[pairStarts[n + 1]]`. */
  pairStarts: Int32Array;
  pairs: Int32Array;
  /** Pair n has the words from `targets[targetStarts[n]]` up to `targets[targetStarts[n + 1]]`. */
  targetStarts: Int32Array;
  targets: Int32Array;
  /** How many pairs hold each target word. */
  targetCounts: Int32Array;
  /** Up to the number of pairs. */
  logFactorials: Float64Array;
}

export interface WordRange {
  start: number;
  end: number;
}

function distinctWords(side: Sequences, otherSide: Sequences): Sequences {
  const list = new SequenceList();
  const newestPairs = new Int32Array(idLimit(side.items)).fill(-1);
  for (let pair = 0; pair < sequenceCount(side); pair++) {
    if (!canAlign(sequenceLength(side, pair), sequenceLength(otherSide, pair))) continue;
    for (let at = side.starts[pair]; at < side.starts[pair + 1]; at++) {
      if (newestPairs[side.items[at]] !== pair) list.items.push(side.items[at]);
      newestPairs[side.items[at]] = pair;
    }
    list.close();
  }
  return list.view();
}

export function findOccurrences(source: Sequences, target: Sequences): Occurrences {
  const sources = distinctWords(source, target);
  const { items: targets, starts: targetStarts } = distinctWords(target, source);
  const owners = new Int32Array(sources.items.length);
  const logFactorials = new Float64Array(sequenceCount(sources) + 1);
  for (let pair = 0; pair < sequenceCount(sources); pair++) {
    owners.fill(pair, sources.starts[pair], sources.starts[pair + 1]);
    logFactorials[pair + 1] = logFactorials[pair] + Math.log(pair + 1);
  }
  const targetCounts = new Int32Array(idLimit(targets));
  for (let at = 0; at < targets.length; at++) targetCounts[targets[at]]++;
  const { starts: pairStarts, order } = groupByKey(sources.items, idLimit(sources.items));
  const pairs = order.map((at) => owners[at]);
  return { pairStarts, pairs, targetStarts, targets, targetCounts, logFactorials };
}

/** Shards are ranges of source words, so each word pair is counted in one place and nothing is merged. */
export function planWordRanges({ pairStarts, pairs, targetStarts }: Occurrences): WordRange[] {
  const ranges: WordRange[] = [];
  for (let end = 0; end + 1 < pairStarts.length;) {
    const start = end;
    for (let size = 0; size < SHARD_COOCCURRENCES && end + 1 < pairStarts.length; end++) {
      for (let at = pairStarts[end]; at < pairStarts[end + 1]; at++) {
        size += targetStarts[pairs[at] + 1] - targetStarts[pairs[at]];
      }
    }
    ranges.push({ start, end });
  }
  return ranges;
}

function logChoose(logFactorials: Float64Array, all: number, chosen: number): number {
  return logFactorials[all] - logFactorials[chosen] - logFactorials[all - chosen];
}

/** The hypergeometric score of every positively associated pair. Row 0 is the range's first word. */
export function associate(occurrences: Occurrences, { start, end }: WordRange): AssociationFields {
  const { pairStarts, pairs, targetStarts, targets, targetCounts, logFactorials } = occurrences;
  const pairCount = targetStarts.length - 1;
  const meetings = new Int32Array(targetCounts.length);
  const met = new IntList();
  const rows = new SequenceList();
  let scores = new Float32Array(0);
  for (let source = start; source < end; source++) {
    met.length = 0;
    for (let at = pairStarts[source]; at < pairStarts[source + 1]; at++) {
      for (let word = targetStarts[pairs[at]]; word < targetStarts[pairs[at] + 1]; word++) {
        if (meetings[targets[word]]++ === 0) met.push(targets[word]);
      }
    }
    met.view().sort();
    scores = withRoom(scores, rows.items.length + met.length);
    const sourceCount = pairStarts[source + 1] - pairStarts[source];
    for (let at = 0; at < met.length; at++) {
      const target = met.items[at];
      const both = meetings[target];
      meetings[target] = 0;
      if (both * pairCount <= sourceCount * targetCounts[target]) continue;
      scores[rows.items.length] =
        logChoose(logFactorials, pairCount, targetCounts[target]) -
        logChoose(logFactorials, sourceCount, both) -
        logChoose(logFactorials, pairCount - sourceCount, targetCounts[target] - both);
      rows.items.push(target);
    }
    rows.close();
  }
  const { items, starts } = rows.view();
  return { starts, targets: items, scores: scores.subarray(0, items.length) };
}

/** One table from those of consecutive word ranges. */
export function joinAssociations(parts: readonly AssociationFields[]): AssociationFields {
  const size = parts.reduce((total, part) => total + part.targets.length, 0);
  const targets = new Int32Array(size);
  const scores = new Float32Array(size);
  const starts = new IntList();
  starts.push(0);
  for (const part of parts) {
    const offset = starts.items[starts.length - 1];
    targets.set(part.targets, offset);
    scores.set(part.scores, offset);
    for (let row = 1; row < part.starts.length; row++) starts.push(offset + part.starts[row]);
  }
  return { starts: starts.view(), targets, scores };
}

/** The table with only the entries at which `wanted` is not zero. */
export function keepEntries(table: AssociationFields, wanted: Uint8Array): AssociationFields {
  const kept = new SequenceList();
  for (let source = 0; source + 1 < table.starts.length; source++) {
    for (let entry = table.starts[source]; entry < table.starts[source + 1]; entry++) {
      if (wanted[entry]) kept.items.push(entry);
    }
    kept.close();
  }
  const { items, starts } = kept.view();
  return {
    starts,
    targets: items.map((entry) => table.targets[entry]),
    scores: new Float32Array(items.length).map((_, at) => table.scores[items[at]]),
  };
}
