import { type ModelBuffers, type PartName, partOf, partsOf } from '../../model/parts.ts';
import type { Proposer } from '../../rerank/candidate.ts';
import { networkOf } from '../../rerank/judges/neural.ts';
import { guidedProposer } from '../../rerank/proposers/guided.ts';
import { repairProposer } from '../../rerank/proposers/repair.ts';
import { Reranker } from '../../rerank/reranker.ts';
import type { RerankSettings } from '../../rerank/settings.ts';
import type { Decoder } from '../../search/decoder.ts';
import type { ReservedWords } from '../../search/reserved.ts';
import { Vocabulary } from '../../text/vocabulary.ts';
import type { WordShapes } from '../../text/word-parts/shapes.ts';

/** A model's judges, and the proposers that add to the search's list for them. */
export function secondPass(
  settings: RerankSettings,
  decoder: Decoder,
  buffers: ModelBuffers,
  reserved: ReservedWords | undefined,
  shapes: WordShapes | undefined,
): { reranker: Reranker; proposers: Proposer[] } {
  const { features, neural } = settings;
  const networks = features.includes('neural') ? partsOf(buffers, 'network') : [];
  const words = new Vocabulary(partOf(buffers, 'target'));
  const reranker = new Reranker(
    decoder.featureNames,
    settings,
    (part) => (part === 'network' ? networks : partsOf(buffers, part as PartName)),
    { forest: decoder.search.forest, spell: (id) => words.word(id) },
  );
  const proposers = networks
    .filter(({ isInverse, isMonolingual }) => neural.beam > 0 && !isInverse && !isMonolingual)
    .map((stored) => guidedProposer(decoder, networkOf(stored), neural.beam, shapes));
  if (features.includes('matches')) proposers.push(repairProposer(reserved));
  return { reranker, proposers };
}
