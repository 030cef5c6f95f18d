/** All that the passes, the matches and the checker know of each word of a candidate, as named numbers. */
import { sum } from '../../base/lists.ts';
import { expectedWords } from '../../forest/posteriors.ts';
import type { Lattice } from '../../lattice/lattice.ts';
import type { NgramModel } from '../../lm/ngram-model.ts';
import type { Candidate, CandidateWord, RuleUse } from '../../rerank/candidate.ts';
import type { Scored } from '../../rerank/reranker.ts';
import { ORIGINS } from '../../text/origins.ts';
import { SENTENCE_END } from '../../text/vocabulary.ts';
import type { Passes } from '../candidates/passes.ts';
import { FAULTS } from '../meaning/faults.ts';

export type Evidence = Record<string, number>;

/** Turns scores, under weights whose sizes sum to 1, into log odds. */
export const POSTERIOR_SCALE = 2;
const SHARP_SCALE = 8;
/** A log probability below this tells nothing more. */
const FLOOR = -12;

const floored = (log: number): number => Math.max(FLOOR, log);

/** By word, the step of the search that wrote it. */
function rulesOf({ derivation, words }: Candidate): (RuleUse | undefined)[] {
  const byWord = new Map<CandidateWord | number, RuleUse>();
  const visit = (use: RuleUse): void => {
    for (const word of use.rule.target) byWord.set(word, use);
    use.children.forEach(visit);
  };
  derivation?.steps().forEach(visit);
  return words.map((word) => byWord.get(word));
}

/** By word and for the end. */
function fluencyOf(model: NgramModel, { words }: Candidate): number[] {
  let state = model.startState;
  return [...words.map(({ id }) => id), SENTENCE_END].map((word) => {
    const score = model.score(state, word);
    state = model.state;
    return floored(score);
  });
}

function matchEvidence({ precedents }: Lattice, { id, links }: CandidateWord): Evidence {
  const holds = precedents.map(({ words }) => words.includes(id));
  const keeps = precedents.map((one) => one.words.some((word, at) => word === id && one.links[at]));
  const covers = precedents.map((one) => one.links.some((own) => own?.some((arc) => links.includes(arc))));
  const likest = (flags: boolean[]): number => precedents[flags.indexOf(true)]?.likeness ?? 0;
  const mass = (flags: boolean[]): number =>
    sum(precedents.map(({ likeness }, at) => likeness ** 2 * Number(flags[at])));
  const opposes = covers.map((is, at) => is && !holds[at]);
  return {
    likeness: precedents[0]?.likeness ?? 0,
    'match-keeps': likest(keeps) ** 2,
    'match-opposes': likest(opposes) ** 2,
    'matches-for': Math.log1p(mass(holds)),
    'matches-against': Math.log1p(mass(opposes)),
  };
}

/** For candidates of the lattice that `passes` ranked last. */
export function evidenceReader(passes: Passes, lattice: Lattice): (scored: Scored) => Evidence[] {
  const { search, featureNames } = passes.decoder;
  const [broad, sharp] = [POSTERIOR_SCALE, SHARP_SCALE].map((scale) => expectedWords(search.forest, scale));
  const { languageModel } = passes;
  const ruleScores = ['direct', 'inverse', 'direct-lexical'].map(
    (name) => [name, featureNames.indexOf(name)] as const,
  );
  const faults = passes.featureNames.indexOf(FAULTS.name);

  return ({ candidate, values, byWord }) => {
    const { words } = candidate;
    const uses = (id: number): number => words.filter((word) => word.id === id).length;
    const shareOf = (expected: Map<number, number>, id: number): number =>
      Math.min(1, (expected.get(id) ?? 0) / uses(id));
    const shares = words.map(({ id }) => shareOf(broad, id));
    const fluency = fluencyOf(languageModel, candidate);
    const rules = rulesOf(candidate);
    const judged = byWord.map(
      ([feature, scores]) => [passes.featureNames[feature], scores.map(floored)] as const,
    );
    const whole: Evidence = {
      bias: 1,
      length: Math.log(words.length),
      'mean-share': sum(shares) / words.length,
      'mean-fluency': sum(fluency) / fluency.length,
      faults: Math.min(3, values[faults] ?? 0),
    };
    for (const [name, scores] of judged) whole[`mean-${name}`] = sum(scores) / scores.length;

    return words.map((word, at) => {
      const rule = rules[at];
      const length = rule?.rule.target.length ?? 1;
      const evidence: Evidence = {
        ...whole,
        ...matchEvidence(lattice, word),
        share: shares[at],
        doubt: Math.log(1.001 - shares[at]),
        'sharp-share': shareOf(sharp, word.id),
        'near-share': ((shares[at - 1] ?? 1) + (shares[at + 1] ?? 1)) / 2,
        fluency: fluency[at],
        'next-fluency': fluency[at + 1],
        frequency: floored(languageModel.score(languageModel.emptyState, word.id)),
        occurrences: Math.log1p(word.occurrences),
        'rule-length': Math.log(length),
        unlinked: Number(word.links.length === 0),
        repeated: Number(uses(word.id) > 1),
        last: Number(at === words.length - 1),
        guess: Number(!!ORIGINS[word.origin].isGuess),
        [`from-${word.origin}`]: 1,
      };
      for (const [name, feature] of ruleScores)
        evidence[name] = floored((rule?.values[feature] ?? 0) / length);
      for (const [name, scores] of judged) {
        evidence[name] = scores[at];
        evidence[`${name}-chance`] = Math.exp(scores[at]);
      }
      return evidence;
    });
  };
}
