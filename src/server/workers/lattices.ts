import { UserError } from '../../base/errors.ts';
import { readLattices } from '../../formats/lattices/index.ts';
import { finalNode, type Graph } from '../../lattice/arcs.ts';
import { bestArcs } from '../../lattice/path-scores.ts';
import type { Translator } from '../../translate/translator.ts';
import type { Arc, ArgumentsOf, ResponseOf } from '../api.ts';

/** Outweighs any score. */
const UNSPOKEN_COST = 1e6;
const BEAM = 32;

interface PathEnd {
  score: number;
  arc?: number;
  before?: PathEnd;
}

/**
 * The arcs of the likeliest path that spells `words`. It has other words only where it must: a translation's
 * source leaves out those that are nothing to the model, such as marks.
 */
export function spellingArcs(graph: Graph<string>, words: string[]): number[] {
  /** By node, and by the number of words that have been spelt. */
  const best = Array.from({ length: finalNode(graph) + 1 }, () => new Map<number, PathEnd>());
  best[0].set(0, { score: 0 });
  graph.forEach(({ from, to, label, score }, arc) => {
    for (const [spelt, before] of best[from]) {
      const offer = (count: number, cost: number): void => {
        const step = { score: before.score + score - cost, arc, before };
        if (step.score > (best[to].get(count)?.score ?? -Infinity)) best[to].set(count, step);
      };
      if (label !== undefined && label === words[spelt]) offer(spelt + 1, 0);
      offer(spelt, label === undefined ? 0 : UNSPOKEN_COST);
    }
    // Keeps the work linear in a very long lattice.
    if (best[to].size > 2 * BEAM) best[to] = new Map([...best[to]].sort(([a], [b]) => b - a).slice(0, BEAM));
  });
  const arcs: number[] = [];
  for (let step = best.at(-1)?.get(words.length); step?.arc !== undefined; step = step.before)
    arcs.push(step.arc);
  return arcs.reverse();
}

function describeArcs(graph: Graph<string>, source: string): Arc[] {
  const chosen = new Set(spellingArcs(graph, source.split(' ').filter(Boolean)));
  const likeliest = new Set(bestArcs(graph));
  return graph.map(({ from, to, label = '', score }, arc) => ({
    from,
    to,
    word: label,
    score,
    chosen: chosen.has(arc),
    likeliest: likeliest.has(arc),
  }));
}

export async function translateLattices(
  translator: Translator,
  { path, format, alternatives, ...options }: Omit<ArgumentsOf<'lattice'>, 'text'> & { path: string },
): Promise<ResponseOf<'lattice'>> {
  const lattices = [];
  for await (const graphs of readLattices(path, format, options)) {
    for (const graph of graphs) {
      if (graph instanceof UserError) throw graph;
      const translations = translator.alternatives(graph, alternatives);
      lattices.push({ arcs: describeArcs(graph, translations[0].source), translations });
    }
  }
  return { lattices, weights: translator.weights };
}
