import { lazy } from '../../base/lazy.ts';
import { type ModelBuffers, type PartName, partsOf } from '../../model/parts.ts';
import { Lstm } from '../../neural/lstm.ts';
import type { Direction } from '../../neural/settings.ts';
import type { Proposer } from '../../rerank/candidate.ts';
import { directionOf } from '../../rerank/judges/neural.ts';
import { guidedProposer } from '../../rerank/proposers/guided.ts';
import { repairProposer } from '../../rerank/proposers/repair.ts';
import { type FirstPass, RivalSearch } from '../../rerank/proposers/rival.ts';
import { Reranker } from '../../rerank/reranker.ts';
import type { RerankSettings } from '../../rerank/settings.ts';
import type { Decoder } from '../../search/decoder.ts';
import { isAboutRules } from '../../search/features/index.ts';
import type { ReservedWords } from '../../search/reserved.ts';
import type { Vocabulary } from '../../text/vocabulary.ts';
import type { WordShapes } from '../../text/word-parts/shapes.ts';

/** The networks that can search the forest, since they predict the target from the source. */
const GUIDING: Direction[] = ['left-to-right', 'right-to-left'];

/** Networks know much of what the rules' scores say, which so keep only this share of their weights. */
const SHARE_BESIDE_NETWORKS = 0.5;

/** A model's judges, and the proposers that add to the search's list for them. */
export interface SecondPass {
  /** What the judges' features follow. */
  firstPass: FirstPass;
  reranker: Reranker;
  proposers: Proposer[];
  usualWeights: Record<string, number>;
}

export function secondPass(
  settings: RerankSettings,
  [decoder, rivalDecoder]: [Decoder, Decoder?],
  buffers: ModelBuffers,
  { words, reserved, shapes }: { words: Vocabulary; reserved?: ReservedWords; shapes?: WordShapes },
): SecondPass {
  const { features, neural } = settings;
  const stored = features.includes('neural') ? partsOf(buffers, 'network') : [];
  const networks = stored.map((fields) => lazy(() => new Lstm(fields)));
  const guidesOf = (guided: Decoder): Proposer[] =>
    networks
      .filter((_, nth) => neural.beam > 0 && GUIDING.includes(directionOf(stored[nth])))
      .map((network) => guidedProposer(guided, network(), neural.beam, shapes));
  const rival = rivalDecoder && new RivalSearch(decoder, rivalDecoder, guidesOf(rivalDecoder));
  const proposers = guidesOf(decoder);
  if (rival) proposers.push(rival.propose);
  if (features.includes('matches')) proposers.push(repairProposer(reserved));
  const firstPass = rival ?? decoder;
  const reranker = new Reranker(
    firstPass.featureNames,
    settings,
    (part) => partsOf(buffers, part as PartName),
    { forest: decoder.search.forest, spell: (id) => words.word(id), networks },
  );
  const usualWeights = { ...reranker.usualWeights };
  firstPass.featureNames.forEach((name, feature) => {
    if (networks.length > 0 && isAboutRules(name))
      usualWeights[name] = SHARE_BESIDE_NETWORKS * firstPass.weights[feature];
  });
  return { firstPass, reranker, proposers, usualWeights };
}
