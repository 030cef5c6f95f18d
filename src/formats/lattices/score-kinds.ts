/** Moses's formats hold probabilities or logs, and do not say which. The first lattice that shows it decides. */
import { UserError } from '../../base/errors.ts';
import type { Graph } from '../../lattice/graph.ts';
import type { Entry } from './entries.ts';
import { logOfProbability } from './syntax.ts';

export const SCORE_KINDS = ['log', 'probability'] as const;
export type ScoreKind = (typeof SCORE_KINDS)[number];

/** How many lattices may wait for a later one to decide. */
const MOST_WAITING = 1000;
/** Rounded probabilities can sum to a little more than 1. */
const LARGEST_SUM = 1.05;
const REMEDY = 'Give --scores log or --scores probability';

function hasOnePath(graph: Graph<string>): boolean {
  return graph.every(({ from }, at) => from === at);
}

/** As probabilities, zeros everywhere would allow no path at all. */
function isUnscored(graph: Graph<string>): boolean {
  return graph.every(({ score }) => score === 0);
}

function kindShownBy(graph: Graph<string>): ScoreKind | undefined {
  if (graph.some(({ score }) => score < 0)) return 'log';
  if (hasOnePath(graph)) return undefined;
  if (graph.every(({ score }) => score === 1)) return 'probability';
  const sums: number[] = [];
  for (const { from, score } of graph) sums[from] = (sums[from] ?? 0) + score;
  return sums.every((sum) => sum > 0 && sum <= LARGEST_SUM) ? 'probability' : undefined;
}

function asLogs(graph: Graph<string>, kind: ScoreKind): Graph<string> {
  return kind === 'log' ? graph : graph.map((arc) => ({ ...arc, score: logOfProbability(arc.score) }));
}

/** A reading that is as good as the other, where there is one. */
function harmlessKind(graph: Graph<string>): ScoreKind | undefined {
  if (isUnscored(graph)) return 'log';
  return hasOnePath(graph) ? 'probability' : undefined;
}

function inferLogs(graph: Graph<string>, decided: ScoreKind | undefined, usual?: ScoreKind): Graph<string> {
  const shown = kindShownBy(graph);
  if (shown && decided && shown !== decided) {
    if (hasOnePath(graph)) return graph;
    const [these, others] = shown === 'log' ? ['logs', 'probabilities'] : ['probabilities', 'logs'];
    throw new UserError(
      `its scores look like ${these}, but the file's earlier ones are ${others}. ${REMEDY}`,
    );
  }
  const kind = decided ?? harmlessKind(graph) ?? usual;
  if (!kind) throw new UserError(`its scores are ambiguous: they may be logs or probabilities. ${REMEDY}`);
  return asLogs(graph, kind);
}

/**
 * The same entries, with scores as natural logs. `given` is the user's word on the matter. `usual` is what the
 * format holds unless it shows otherwise; without that, a lattice that could be read both ways has to wait.
 */
export async function* withLogScores(
  batches: AsyncIterable<Entry[]>,
  given?: ScoreKind,
  usual?: ScoreKind,
): AsyncIterable<Entry[]> {
  let decided = given;
  const waiting: Entry[] = [];
  const settle = (entry: Entry): Entry => {
    entry.attempt(
      () => (entry.graph = given ? asLogs(entry.graph, given) : inferLogs(entry.graph, decided, usual)),
    );
    return entry;
  };
  for await (const entries of batches) {
    const ready: Entry[] = [];
    for (const entry of entries) {
      decided ??= kindShownBy(entry.graph) ?? (harmlessKind(entry.graph) ? undefined : usual);
      waiting.push(entry);
      while (
        waiting.length > 0 &&
        (decided || harmlessKind(waiting[0].graph) || waiting.length > MOST_WAITING)
      ) {
        ready.push(settle(waiting.shift() as Entry));
      }
    }
    yield ready;
  }
  yield waiting.map(settle);
}
