import {
  associate,
  Association,
  type AssociationFields,
  findOccurrences,
  joinAssociations,
  keepEntries,
  type Occurrences,
  planWordRanges,
  type WordRange,
} from '../../align/association.ts';
import { CompetitiveLinker } from '../../align/competitive-linking.ts';
import { canAlign } from '../../align/grid.ts';
import { linkSource, linkTarget } from '../../align/links.ts';
import { type PairRange, planShards } from '../../align/shard.ts';
import { withRoom } from '../../base/lists.ts';
import { sequenceAt, sequenceCount, SequenceList, type Sequences } from '../../base/sequences.ts';
import { type Artifact, read, share } from '../../jobs/artifact.ts';
import type { Stages } from '../../jobs/stages.ts';
import { defineTask } from '../../jobs/task.ts';
import { type Bitext, joinSequences } from './alignment-stages.ts';

interface ScoredBitext extends Bitext {
  table: Artifact<AssociationFields>;
}

export const indexOccurrences = defineTask(import.meta.url, 'indexOccurrences', (bitext: Bitext) => ({
  occurrences: findOccurrences(read(bitext.source), read(bitext.target)),
}));

export const scoreWordPairs = defineTask(
  import.meta.url,
  'scoreWordPairs',
  ({ occurrences, words }: { occurrences: Artifact<Occurrences>; words: WordRange }) => ({
    table: associate(read(occurrences), words),
  }),
);

export const joinWordPairs = defineTask(
  import.meta.url,
  'joinWordPairs',
  (parts: Artifact<AssociationFields>[]) => ({ table: joinAssociations(parts.map(read)) }),
);

export const linkBestFirst = defineTask(
  import.meta.url,
  'linkBestFirst',
  (args: ScoredBitext & { range: PairRange }) => {
    const [source, target] = [read(args.source), read(args.target)];
    const association = new Association(read(args.table));
    const linker = new CompetitiveLinker();
    const links = new SequenceList();
    let scores = new Float32Array(0);
    for (let pair = args.range.start; pair < args.range.end; pair++) {
      const rows = sequenceAt(source, pair);
      const columns = sequenceAt(target, pair);
      if (canAlign(rows.length, columns.length)) {
        scores = withRoom(scores, rows.length * columns.length);
        for (let row = 0, cell = 0; row < rows.length; row++) {
          for (let column = 0; column < columns.length; column++) {
            scores[cell++] = association.score(rows[row], columns[column]);
          }
        }
        linker.link(scores, rows.length, columns.length, links.items);
      }
      links.close();
    }
    return { links: links.view() };
  },
);

export const keepLinkedPairs = defineTask(
  import.meta.url,
  'keepLinkedPairs',
  (args: ScoredBitext & { links: Artifact<Sequences> }) => {
    const [source, target, links] = [args.source, args.target, args.links].map(read);
    const table = read(args.table);
    const association = new Association(table);
    const linked = new Uint8Array(table.targets.length);
    for (let pair = 0; pair < sequenceCount(links); pair++) {
      for (let at = links.starts[pair]; at < links.starts[pair + 1]; at++) {
        const sourceWord = source.items[source.starts[pair] + linkSource(links.items[at])];
        const targetWord = target.items[target.starts[pair] + linkTarget(links.items[at])];
        linked[association.find(sourceWord, targetWord)] = 1;
      }
    }
    return { association: keepEntries(table, linked) };
  },
);

/**
 * Aligns the corpus one-to-one by association alone. The table that is returned keeps the word pairs that won
 * a link somewhere, which is all that is needed to give the corpus the same links again.
 */
export async function linkCompetitively(
  stages: Stages,
  bitext: Bitext,
): Promise<{ association: Artifact<AssociationFields>; links: Artifact<Sequences> }> {
  const source = share(bitext.source);
  const target = share(bitext.target);
  const occurrences = share((await stages.run(indexOccurrences, { source, target })).occurrences);
  const wordRanges = planWordRanges(read(occurrences));
  const pairRanges = planShards(read(source), read(target));
  return stages.stage('Linking words', wordRanges.length + pairRanges.length + 3, async (stage) => {
    const scored = await stage.map(
      scoreWordPairs,
      wordRanges.map((words) => ({ occurrences, words })),
    );
    const tables = scored.map((part) => part.table);
    const table = share((await stage.run(joinWordPairs, tables)).table);
    const linked = await stage.map(
      linkBestFirst,
      pairRanges.map((range) => ({ source, target, table, range })),
    );
    const parts = linked.map((part) => part.links);
    const { joined: links } = await stage.run(joinSequences, parts);
    const { association } = await stage.run(keepLinkedPairs, { source, target, table, links });
    return { association, links };
  });
}
