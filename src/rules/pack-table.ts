/** From a table as it is built to the form that is stored. */
import { codeFloats } from '../base/columns/floats.ts';
import { type PackedInts, packInts } from '../base/columns/ints.ts';
import { groupByKey, IntList, range } from '../base/lists.ts';
import type { Sequences } from '../base/sequences.ts';
import { GAP, ORIENTATION_STRIDE, type PlainRuleTable, type RuleTableFields } from './rule-table.ts';
import { type SortedTrieFields, TRIE_ROOT } from './source-trie.ts';

/** The trie of the rules that are kept, and those rules in their new order. */
function sortTrie(table: PlainRuleTable, kept?: Uint8Array): { trie: SortedTrieFields; order: Int32Array } {
  const { firsts: parents, seconds, ruleStarts, ruleEnds } = table;
  const isNeeded = new Uint8Array(parents.length);
  const needed = new IntList();
  let lastSymbol = GAP;
  for (let node = parents.length - 1; node >= 0; node--) {
    for (let rule = ruleStarts[node]; rule < ruleEnds[node]; rule++) isNeeded[node] |= kept ? kept[rule] : 1;
    if (!isNeeded[node]) continue;
    if (parents[node] !== TRIE_ROOT) isNeeded[parents[node]] = 1;
    needed.push(node);
    lastSymbol = Math.max(lastSymbol, seconds[node]);
  }
  const firstLevel = lastSymbol - GAP + 1;
  const sortBy = (nodes: Int32Array, keyOf: (node: number) => number, count: number): Sequences => {
    const { starts, order } = groupByKey(nodes.map(keyOf), count);
    return { starts, items: order.map((at) => nodes[at]) };
  };
  const bySymbol = sortBy(needed.view(), (node) => seconds[node] - GAP, firstLevel).items;
  const children = sortBy(bySymbol, (node) => parents[node] - TRIE_ROOT, parents.length + 1);

  const [queue, symbols, childStarts, starts, order] = range(5).map(() => new IntList());
  queue.append(new Int32Array(firstLevel).fill(-1));
  for (const node of children.items.subarray(0, children.starts[1])) queue.items[seconds[node] - GAP] = node;
  for (let at = 0; at < queue.length; at++) {
    const node = queue.items[at];
    symbols.push(at < firstLevel ? at + GAP : seconds[node]);
    childStarts.push(queue.length);
    starts.push(order.length);
    if (node < 0) continue;
    queue.append(children.items, children.starts[node + 1], children.starts[node + 2]);
    for (let rule = ruleStarts[node]; rule < ruleEnds[node]; rule++)
      if (!kept || kept[rule]) order.push(rule);
  }
  childStarts.push(queue.length);
  starts.push(order.length);
  const trie = {
    firstLevel,
    symbols: packInts(symbols.view()),
    childStarts: packInts(childStarts.view()),
    ruleStarts: packInts(starts.view()),
  };
  return { trie, order: order.view() };
}

/** Numbers the ids that are used, commonest first, where they lie. Gives the old id of each new one. */
function renumber(ids: Int32Array, count: number): Int32Array {
  const uses = new Int32Array(count);
  for (let at = 0; at < ids.length; at++) if (ids[at] >= 0) uses[ids[at]]++;
  const used = uses
    .map((_, id) => id)
    .filter((id) => uses[id] > 0)
    .sort((a, b) => uses[b] - uses[a] || a - b);
  const numbers = new Int32Array(count);
  used.forEach((id, number) => (numbers[id] = number));
  for (let at = 0; at < ids.length; at++) if (ids[at] >= 0) ids[at] = numbers[ids[at]];
  return used;
}

function selectRows(values: Float32Array, width: number, rows: Int32Array): Float32Array {
  const selected = new Float32Array(rows.length * width);
  for (let row = 0; row < rows.length; row++)
    for (let at = 0; at < width; at++) selected[row * width + at] = values[rows[row] * width + at];
  return selected;
}

function packSequences(items: Int32Array, starts: Int32Array, order: Int32Array): [PackedInts, PackedInts] {
  const ends = new Int32Array(order.length + 1);
  order.forEach((nth, at) => (ends[at + 1] = ends[at] + starts[nth + 1] - starts[nth]));
  const selected = new Int32Array(ends[order.length]);
  for (let at = 0, to = 0; at < order.length; at++)
    for (let from = starts[order[at]]; from < starts[order[at] + 1]; from++) selected[to++] = items[from];
  return [packInts(selected), packInts(ends)];
}

/**
 * `kept` has a 1 for each rule that stays, and `bits` is the precision of scores. Without them nothing is lost. It uses
 * the table up, so that a large one's columns are freed as they are packed.
 */
export function packRuleTable(
  table: PlainRuleTable,
  kept?: Uint8Array,
  bits: number | null = null,
): RuleTableFields {
  const { trie, order } = sortTrie(table, kept);
  table.firsts = table.seconds = table.slots = table.ruleStarts = table.ruleEnds = new Int32Array(0);
  const [targetSymbols, targetStarts] = packSequences(table.targetSymbols, table.targetStarts, order);
  table.targetSymbols = table.targetStarts = new Int32Array(0);
  const { scoreNames } = table;
  const scores = codeFloats(selectRows(table.scores, scoreNames.length, order), bits, scoreNames.length);
  table.scores = new Float32Array(0);
  const select = (column: Int32Array): Int32Array => order.map((rule) => column[rule]);
  const patterns = select(table.linkPattern);
  const usedPatterns = renumber(patterns, table.linkStarts.length - 1);
  const [links, linkStarts] = packSequences(table.links, table.linkStarts, usedPatterns);
  const rows = table.orientationRow.length > 0 ? select(table.orientationRow) : table.orientationRow;
  const usedRows = renumber(rows, table.orientations.length / ORIENTATION_STRIDE);
  return {
    ...trie,
    scoreNames,
    scores,
    occurrences: packInts(select(table.occurrences)),
    targetStarts,
    targetSymbols,
    linkPattern: packInts(patterns),
    linkStarts,
    links,
    orientationRow: packInts(rows),
    orientations: codeFloats(selectRows(table.orientations, ORIENTATION_STRIDE, usedRows), bits),
  };
}
