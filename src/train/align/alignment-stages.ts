import { Aligner, type AlignerFields } from '../../align/aligner.ts';
import { addCounts, type Counts, pruneCounts } from '../../align/training/counts.ts';
import { expectCounts, type Pass } from '../../align/training/expectation.ts';
import { describeTooLong, MAX_WORDS } from '../../align/grid.ts';
import type { LexiconFields } from '../../align/lexicon.ts';
import { maximise } from '../../align/training/maximisation.ts';
import type { AlignerSettings } from '../../align/settings.ts';
import { indexShard, type PairRange, planShards, type Shard } from '../../align/shard.ts';
import type { Symmetrization } from '../../align/symmetrize.ts';
import { concatSequences, sequenceCount, sequenceLength, type Sequences } from '../../base/sequences.ts';
import { type Artifact, read, readRange, share } from '../../jobs/artifact.ts';
import type { Stage, Stages } from '../../jobs/stages.ts';
import { defineTask } from '../../jobs/task.ts';

/** Word ids from `FIRST_WORD` up, with as many sentences on one side as on the other. */
export interface Bitext {
  source: Artifact<Sequences>;
  target: Artifact<Sequences>;
}

export interface TrainedAligner {
  model: Artifact<AlignerFields>;
  /** The lexicon as it stood after the rounds of IBM Model 1. */
  ibm1: Artifact<LexiconFields>;
  /** One alignment of the corpus for each symmetrisation asked for. */
  links: Artifact<Sequences>[];
}

/** The most shards whose counts one task reads. More are summed in halves, by tasks of their own. */
const PARTS_AT_ONCE = 8;

/** Halves are summed first, so each count is copied only a logarithmic number of times. */
function sumCounts(parts: readonly Artifact<Counts>[]): Counts {
  if (parts.length === 1) return read(parts[0]);
  const half = parts.length >> 1;
  return addCounts(sumCounts(parts.slice(0, half)), sumCounts(parts.slice(half)));
}

export const indexPairs = defineTask(
  import.meta.url,
  'indexPairs',
  ({ source, target, range }: Bitext & { range: PairRange }) => ({
    shard: indexShard(readRange(source, range), readRange(target, range)),
  }),
  { growth: 0 },
);

interface CountArgs {
  shard: Artifact<Shard>;
  model?: Artifact<AlignerFields>;
  pass: Pass;
}

export const countLinks = defineTask(import.meta.url, 'countLinks', ({ shard, model, pass }: CountArgs) => ({
  counts: expectCounts(read(shard), model && read(model), pass),
}));

export const mergeCounts = defineTask(
  import.meta.url,
  'mergeCounts',
  (parts: Artifact<Counts>[]) => ({ counts: sumCounts(parts) }),
  // The parts, and their sum.
  { growth: 2 },
);

/**
 * The shards' counts, in few enough parts that their sizes tell how much memory the next step needs. Each part leaves
 * the disk once it is summed.
 */
async function countInParts(stage: Stage, shards: CountArgs[]): Promise<Artifact<Counts>[]> {
  const halves = [shards.slice(0, shards.length >> 1), shards.slice(shards.length >> 1)];
  const parts = await (shards.length <= PARTS_AT_ONCE
    ? stage.map(countLinks, shards)
    : Promise.all(
        halves.map((half) => stage.gather(mergeCounts, half, (scratch) => countInParts(scratch, half))),
      ));
  return parts.map(({ counts }) => counts);
}

const mergesOf = (parts: number): number =>
  parts <= PARTS_AT_ONCE ? 0 : 2 + mergesOf(parts >> 1) + mergesOf(parts - (parts >> 1));

export const estimateAligner = defineTask(
  import.meta.url,
  'estimateAligner',
  ({ parts, settings }: { parts: Artifact<Counts>[]; settings: AlignerSettings }) => ({
    model: maximise(pruneCounts(sumCounts(parts)), settings),
  }),
  // The parts, their sum, and what pruning keeps.
  { growth: 3 },
);

export const decideLinks = defineTask(
  import.meta.url,
  'decideLinks',
  (args: { shard: Artifact<Shard>; model: Artifact<AlignerFields>; methods: readonly Symmetrization[] }) => {
    const links = new Aligner(read(args.model)).alignShard(read(args.shard), args.methods);
    return Object.fromEntries(args.methods.map((method, index) => [method, links[index]]));
  },
);

export const joinSequences = defineTask(import.meta.url, 'joinSequences', (parts: Artifact<Sequences>[]) => ({
  joined: concatSequences(parts.map(read)),
}));

async function alignShards(
  stage: Stage,
  shards: Artifact<Shard>[],
  model: Artifact<AlignerFields>,
  methods: readonly Symmetrization[],
): Promise<Artifact<Sequences>[]> {
  const shared = share(model);
  const parts = await stage.map(
    decideLinks,
    shards.map((shard) => ({ shard, model: shared, methods })),
  );
  const joined = await stage.map(
    joinSequences,
    methods.map((method) => parts.map((part) => part[method])),
  );
  return joined.map((output) => output.joined);
}

export const keepAligner = defineTask(
  import.meta.url,
  'keepAligner',
  ({ model, ibm1, links }: TrainedAligner) => {
    const kept: { model: AlignerFields; ibm1: LexiconFields; [links: `links${number}`]: Sequences } = {
      model: read(model),
      ibm1: read(ibm1),
    };
    links.forEach((one, nth) => (kept[`links${nth}`] = read(one)));
    return kept;
  },
  { growth: 1 },
);

function countTooLong(source: Sequences, target: Sequences): number {
  let count = 0;
  for (let pair = 0; pair < sequenceCount(source); pair++) {
    if (Math.max(sequenceLength(source, pair), sequenceLength(target, pair)) > MAX_WORDS) count++;
  }
  return count;
}

/** Trains both directions together and aligns the corpus. A pair that `canAlign` refuses gets no links. */
export async function trainAligner(
  stages: Stages,
  title: string,
  bitext: Bitext,
  settings: AlignerSettings,
  symmetrizations: readonly Symmetrization[],
): Promise<TrainedAligner> {
  const { source, target } = bitext;
  const [sources, targets] = [read(source), read(target)];
  const tooLong = countTooLong(sources, targets);
  if (tooLong > 0) stages.note(describeTooLong(tooLong));
  const ranges = planShards(sources, targets);
  const rounds = settings.ibm1Iterations + settings.hmmIterations;
  const tasks =
    (rounds + 2) * ranges.length + rounds * (1 + mergesOf(ranges.length)) + symmetrizations.length;
  const train = async (stage: Stage): Promise<TrainedAligner> => {
    const indexed = await stage.map(
      indexPairs,
      ranges.map((range) => ({ source, target, range })),
    );
    const shards = indexed.map(({ shard }) => shard);
    const improve = async (
      method: Pass['method'],
      previous?: Artifact<AlignerFields>,
    ): Promise<Artifact<AlignerFields>> => {
      const pass = { method, agreement: settings.agreement };
      const estimated = await stage.gather(
        estimateAligner,
        { shards, previous, pass, settings },
        async (scratch) => {
          const model = previous && share(previous);
          const counted = shards.map((shard) => ({ shard, model, pass }));
          return { parts: await countInParts(scratch, counted), settings };
        },
      );
      return estimated.model;
    };
    let model = await improve('ibm1');
    for (let round = 1; round < settings.ibm1Iterations; round++) model = await improve('ibm1', model);
    const ibm1 = model;
    for (let round = 0; round < settings.hmmIterations; round++) model = await improve('hmm', model);
    return { model, ibm1, links: await alignShards(stage, shards, model, symmetrizations) };
  };
  // The shards and every round's model take gigabytes for a large corpus.
  const kept = await stages.stage(title, tasks + 1, (stage) =>
    stage.gather(keepAligner, { source, target, settings, symmetrizations }, train),
  );
  return { model: kept.model, ibm1: kept.ibm1, links: symmetrizations.map((_, nth) => kept[`links${nth}`]) };
}
