/** Judges that score a candidate's words, or those of its path through the input, by n-gram models. */
import { IntList } from '../../base/lists.ts';
import { PairIndex } from '../../base/pair-index.ts';
import type { Sequences } from '../../base/sequences.ts';
import { NgramModel, type NgramModelFields } from '../../lm/ngram-model.ts';
import { SENTENCE_END } from '../../text/vocabulary.ts';
import { type CandidateList, EMPTY_PREFIX } from '../candidate-list.ts';
import { learnSequences, type Prefixes, scoreSequences } from '../sequences/sequence-model.ts';
import { classOf, findClasses, toClasses } from '../sequences/word-classes.ts';
import type { StagedJudgeType } from './judge.ts';

/** A model of words, or else of so many classes, with each word's. */
export type JudgeModelFields = NgramModelFields & { classCount?: number; classes?: Uint8Array };

const CLASS_ORDER = 6;

/** Classes recur where words do not, so their model sees the grammar of a longer stretch. */
export function learnClassModel(text: Sequences, classCount: number): JudgeModelFields {
  const classes = findClasses(text, classCount);
  return { ...learnSequences(toClasses(text, classes), CLASS_ORDER), classCount, classes };
}

function ngramJudge<Name extends string>(
  part: Name,
  prefix: string,
  sequencesOf: (list: CandidateList) => Prefixes,
): StagedJudgeType<Name, JudgeModelFields> {
  return {
    part,
    create({ declare }, parts) {
      const scorers = parts.map((fields) => {
        const { classes, classCount } = fields;
        const model = new NgramModel(fields);
        const index = declare(prefix + (classes ? `classes-${classCount}` : `lm-${model.order}gram`));
        return { model, index, symbolOf: classes && ((word: number) => classOf(classes, word)) };
      });
      return (list, assign) => {
        const sequences = sequencesOf(list);
        for (const { model, index, symbolOf } of scorers)
          scoreSequences(model, sequences, symbolOf).forEach((score, at) => assign(at, index, score));
      };
    },
  };
}

function pathsOf({ sources, source }: CandidateList): Prefixes {
  const prefixes = new PairIndex();
  const ends = new Int32Array(sources.size).map((_, at) => {
    const last = sources.sequences.at(at).reduce((node, word) => prefixes.add(node, word), EMPTY_PREFIX);
    return prefixes.add(last, SENTENCE_END);
  });
  const leaf = new IntList();
  leaf.append(source.view().map((at) => ends[at]));
  return { prefixes, leaf };
}

export const languageModels = ngramJudge('rerank-lm', '', (list) => list);
export const classModels = ngramJudge('class-lm', '', (list) => list);
/** They tell apart only the candidates that take different paths. */
export const sourceModels = ngramJudge('source-lm', 'source-', pathsOf);
