/** Tasks that fit a model's confidence to its own translations of the dev set. */
import { type Artifact, read } from '../../jobs/artifact.ts';
import { defineTask } from '../../jobs/task.ts';
import { fitConfidence, markRight } from '../../translate/confidence/confidence.ts';
import { type Evidence, evidenceReader } from '../../translate/confidence/evidence.ts';
import { devLattices, devReferences } from '../../tune/dev-set.ts';
import { passesOf, type RankArgs } from './dev-tasks.ts';

interface MarkedWords {
  evidence: Evidence[];
  isRight: boolean[];
}

/** It takes every `stride`th sentence. Words that meet a demand are sure by construction, and are left out. */
export const markDevWords = defineTask(
  import.meta.url,
  'markDevWords',
  (args: Omit<RankArgs, 'count'> & { stride: number }) => {
    const [inputs, references] = [read(args.inputs), devReferences(read(args.goal.references))];
    const passes = passesOf(args);
    const marked: MarkedWords = { evidence: [], isRight: [] };
    for (let sentence = args.range.start; sentence < args.range.end; sentence += args.stride) {
      const words = devLattices(inputs, sentence).flatMap((lattice) => {
        const [best] = passes.rank(lattice, 1).best;
        const evidence = evidenceReader(passes, lattice)(best);
        return best.candidate.words.map((word, at) => ({ ...word, evidence: evidence[at] }));
      });
      const ids = words.map(({ id }) => id);
      const marks = references[sentence].map((reference) => markRight(ids, reference));
      words.forEach(({ meets, evidence }, at) => {
        if (meets !== undefined) return;
        marked.evidence.push(evidence);
        marked.isRight.push(marks.some((isRight) => isRight[at]));
      });
    }
    return { marked };
  },
);

export const fitToMarks = defineTask(import.meta.url, 'fitToMarks', (shards: Artifact<MarkedWords>[]) => {
  const all = shards.map(read);
  const weights = fitConfidence(
    all.flatMap(({ evidence }) => evidence),
    all.flatMap(({ isRight }) => isRight),
  );
  return { fit: { weights } };
});
