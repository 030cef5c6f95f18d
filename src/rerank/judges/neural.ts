import { range, sum } from '../../base/lists.ts';
import { selectSequences } from '../../base/sequences.ts';
import type { Lstm } from '../../neural/lstm.ts';
import type { Direction } from '../../neural/settings.ts';
import type { StoredNetwork } from '../../neural/stored-network.ts';
import type { CandidateList } from '../candidate-list.ts';
import type { StagedJudgeType } from './judge.ts';

const USUAL_WEIGHTS: Record<Direction, number> = {
  'left-to-right': 0.055,
  'right-to-left': 0.045,
  inverse: 0.08,
  monolingual: 0.06,
};

export function directionOf({ isInverse, isMonolingual, rightToLeft }: StoredNetwork): Direction {
  if (isMonolingual) return 'monolingual';
  return isInverse ? 'inverse' : rightToLeft ? 'right-to-left' : 'left-to-right';
}

/** By candidate. Rival segmentations of one text would not be scored alike, so there all get the first pass's. */
const sourcesOf = ({ source, isSpeech }: CandidateList): number[] =>
  Array.from(source.view(), (own) => (isSpeech ? own : 0));

function scoreList(network: Lstm, list: CandidateList): Float64Array[] {
  const [sources, words, own] = [list.sources.sequences, list.words.view(), sourcesOf(list)];
  if (network.fields.isMonolingual) return network.scoreWords(new Int32Array(0), words);
  if (network.fields.isInverse) return network.scorePairs(words, selectSequences(sources.view(), own));
  const scores: Float64Array[] = [];
  for (const source of new Set(own)) {
    const group = range(list.size).filter((candidate) => own[candidate] === source);
    network
      .scoreWords(sources.at(source), selectSequences(words, group))
      .forEach((score, nth) => (scores[group[nth]] = score));
  }
  return scores;
}

export const neural: StagedJudgeType<'network', StoredNetwork> = {
  part: 'network',
  create({ declare, search }, parts) {
    const teams = [...new Set(parts.map(directionOf))].map((direction) => ({
      direction,
      members: range(parts.length).filter((nth) => directionOf(parts[nth]) === direction),
      feature: declare(`neural-${direction}`, USUAL_WEIGHTS[direction]),
    }));
    return (list, assign) => {
      for (const { direction, members, feature } of teams) {
        const all = members.map((nth) => scoreList(search.networks[nth](), list));
        all[0].forEach((first, at) => {
          const scores = first.map((_, word) => sum(all.map((own) => own[at][word])) / all.length);
          assign(at, feature, sum(scores), direction === 'inverse' ? undefined : scores);
        });
      }
    };
  },
};
