import type { AlignerFields } from '../../align/aligner.ts';
import { type BothWays, expectShard, seedShard } from '../../align/ibm3/shard-pass.ts';
import { estimateStructure, type Structure, type StructureCounts } from '../../align/ibm3/structure.ts';
import type { LexiconFields } from '../../align/lexicon.ts';
import { alignerSchema } from '../../align/settings.ts';
import { planShards, type Shard } from '../../align/shard.ts';
import { type Artifact, read, share } from '../../jobs/artifact.ts';
import type { Stages } from '../../jobs/stages.ts';
import { defineTask } from '../../jobs/task.ts';
import { type Bitext, estimateAligner, indexPairs } from './alignment-stages.ts';

export const seedIbm3 = defineTask(
  import.meta.url,
  'seedIbm3',
  ({ shard, aligner }: { shard: Artifact<Shard>; aligner: Artifact<AlignerFields> }) =>
    seedShard(read(shard), read(aligner)),
);

interface CountArgs extends BothWays<Artifact<Structure>> {
  shard: Artifact<Shard>;
  seeds: Artifact<BothWays<Int32Array>>;
  lexicon: Artifact<LexiconFields>;
}

export const countIbm3 = defineTask(
  import.meta.url,
  'countIbm3',
  ({ shard, seeds, lexicon, forward, reverse }: CountArgs) =>
    expectShard(read(shard), read(seeds), read(lexicon), { forward: read(forward), reverse: read(reverse) }),
);

export const estimateIbm3Structure = defineTask(
  import.meta.url,
  'estimateIbm3Structure',
  (parts: Artifact<StructureCounts>[]) => ({ structure: estimateStructure(parts.map(read)) }),
);

export const keepLexicon = defineTask(import.meta.url, 'keepLexicon', (model: Artifact<LexiconFields>) => {
  const { starts, targets, forward, reverse, forwardFloors, reverseFloors } = read(model);
  return { lexicon: { starts, targets, forward, reverse, forwardFloors, reverseFloors } };
});

/** IBM Model 3's lexical tables in both directions, after `iterations` rounds that start from `aligner`. */
export async function trainIbm3(
  stages: Stages,
  bitext: Bitext,
  aligner: Artifact<AlignerFields>,
  iterations: number,
): Promise<Artifact<LexiconFields>> {
  const source = share(bitext.source);
  const target = share(bitext.target);
  const ranges = planShards(read(source), read(target));
  // The lexicon is smoothed and pruned as the aligner's is by default.
  const settings = alignerSchema.parse({});
  const tasks = (iterations + 2) * ranges.length + 3 * iterations + 1;
  return stages.stage('Training IBM Model 3', tasks, async (stage) => {
    const shards = await stage.map(
      indexPairs,
      ranges.map((range) => ({ source, target, range })),
    );
    let model = share(aligner);
    const seeded = await stage.map(
      seedIbm3,
      shards.map(({ shard }) => ({ shard, aligner: model })),
    );
    let structureCounts: BothWays<Artifact<StructureCounts>>[] = seeded;
    for (let round = 0; round < iterations; round++) {
      const structures = await stage.map(estimateIbm3Structure, [
        structureCounts.map((part) => part.forward),
        structureCounts.map((part) => part.reverse),
      ]);
      const [forward, reverse] = structures.map(({ structure }) => share(structure));
      const counted = await stage.map(
        countIbm3,
        shards.map(({ shard }, nth) => ({
          shard,
          seeds: seeded[nth].seeds,
          lexicon: model,
          forward,
          reverse,
        })),
      );
      const parts = counted.map(({ counts }) => counts);
      model = share((await stage.run(estimateAligner, { parts, settings })).model);
      structureCounts = counted;
    }
    return (await stage.run(keepLexicon, model)).lexicon;
  });
}
