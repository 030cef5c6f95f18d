/** Operations on word graphs. Each takes near-linear time, and none recurses. */
export { type Graph, type GraphArc, labelsOf } from './arcs.ts';
export { toConfusionNetwork } from './confusion-network.ts';
export { removeEpsilons } from './epsilons.ts';
export { bestPath, normalizeScores } from './path-scores.ts';
export { prune } from './prune.ts';
export { chain, replaceArcs } from './replace.ts';
export { splitGraph } from './split.ts';
export { tidy } from './tidy.ts';
