import { linkSource, linkTarget } from '../../align/links.ts';
import { IntList } from '../../base/lists.ts';
import { PairIndex } from '../../base/pair-index.ts';
import { sequenceCount, type Sequences } from '../../base/sequences.ts';
import { TRIE_ROOT } from '../../rules/rule-table.ts';
import type { IsUnit } from './pattern-walker.ts';

/** A block is a run of words whose links, more often than not, fill a stretch of the target that no other word links into. */
export function findBlocks(
  source: Sequences,
  alignment: Sequences,
  longest: number,
  leastOccurrences: number,
): IsUnit {
  const trie = new PairIndex();
  const [seen, balance] = [new IntList(), new IntList()];
  for (let pair = 0; longest > 1 && pair < sequenceCount(source); pair++) {
    const words = source.items.subarray(source.starts[pair], source.starts[pair + 1]);
    const links = alignment.items.subarray(alignment.starts[pair], alignment.starts[pair + 1]);
    for (let start = 0; start < words.length; start++) {
      for (let end = start + 1, node = TRIE_ROOT; end <= Math.min(words.length, start + longest); end++) {
        node = trie.add(node, words[end - 1]);
        if (node === seen.length) for (const list of [seen, balance]) list.push(0);
        seen.items[node]++;
        if (end - start > 1) balance.items[node] += staysTogether(links, start, end) ? 1 : -1;
      }
    }
  }
  return (words, start, end) => {
    if (end - start === 1) return true;
    let node = TRIE_ROOT;
    for (let at = start; at < end; at++) node = trie.find(node, words[at]);
    return seen.items[node] >= leastOccurrences && balance.items[node] > 0;
  };
}

function staysTogether(links: Int32Array, start: number, end: number): boolean {
  let low = 1 << 16;
  let high = -1;
  let inside = 0;
  for (let at = 0; at < links.length; at++) {
    if (linkSource(links[at]) < start || linkSource(links[at]) >= end) continue;
    low = Math.min(low, linkTarget(links[at]));
    high = Math.max(high, linkTarget(links[at]));
    inside++;
  }
  for (let at = 0; at < links.length; at++)
    inside -= Number(linkTarget(links[at]) >= low && linkTarget(links[at]) <= high);
  return high >= 0 && inside === 0;
}
