import { sequenceAt, sequenceCount, type Sequences } from '../../base/sequences.ts';
import type { StagedJudgeType } from './judge.ts';

/** By word id, 1 for a word that marks a question. */
export interface QuestionFields {
  /** Anywhere in the source. The question mark is one, where the source has punctuation. */
  cues: Uint8Array;
  /** At the start of the target. */
  openers: Uint8Array;
}

const LEAST_OCCURRENCES = 5;

function typicalWords(text: Sequences, isQuestion: Uint8Array, reach: number, share: number): Uint8Array {
  const size = text.items.reduce((most, word) => Math.max(most, word), 0) + 1;
  const [all, inQuestions] = [new Int32Array(size), new Int32Array(size)];
  for (let line = 0; line < sequenceCount(text); line++) {
    for (const word of sequenceAt(text, line).subarray(0, reach)) {
      all[word]++;
      inQuestions[word] += isQuestion[line];
    }
  }
  return Uint8Array.from(all, (count, word) =>
    Number(count >= LEAST_OCCURRENCES && inQuestions[word] > share * count),
  );
}

export function learnQuestions(source: Sequences, target: Sequences, isQuestion: Uint8Array): QuestionFields {
  return {
    cues: typicalWords(source, isQuestion, Infinity, 0.7),
    openers: typicalWords(target, isQuestion, 1, 0.5),
  };
}

/** For a candidate that opens as a question does: 1 if the source looks like one, and otherwise -1. */
export const questions: StagedJudgeType<'questions', QuestionFields> = {
  part: 'questions',
  create({ declare }, [{ cues, openers }]) {
    const index = declare('question');
    return (list, assign) => {
      const sources = list.sources.sequences.view();
      const verdicts = Array.from({ length: list.sources.size }, (_, source) =>
        sequenceAt(sources, source).some((word) => cues[word]) ? 1 : -1,
      );
      for (let at = 0; at < list.size; at++) {
        const opens = list.length(at) > 0 && openers[list.words.values[list.words.start(at)]];
        assign(at, index, opens ? verdicts[list.source.items[at]] : 0);
      }
    };
  },
};
