import { link } from '../align/links.ts';
import { FloatList, IntList, withRoom } from '../base/lists.ts';
import { PairIndex } from '../base/pair-index.ts';
import { SequenceIndex } from '../base/sequence-index.ts';
import { SequenceList } from '../base/sequences.ts';
import type { Lattice } from '../lattice/lattice.ts';
import type { Precedent } from '../lattice/precedent.ts';
import { SENTENCE_END } from '../text/vocabulary.ts';
import type { Candidate } from './candidate.ts';

export const EMPTY_PREFIX = -1;

/** The candidates for one lattice, in flat columns for the judges. */
export class CandidateList {
  precedents: readonly Precedent[] = [];
  isSpeech = false;

  // By candidate.
  readonly candidates: Candidate[] = [];
  readonly words = new SequenceList();
  /** From positions in its source to positions in its words, in no order. */
  readonly links = new SequenceList();
  /** Which of `sources` it translates. Text has one; a lattice may have many. */
  readonly source = new IntList();
  readonly firstPassScore = new FloatList();
  readonly ruleCount = new IntList();
  /** Its node in `prefixes`. */
  readonly leaf = new IntList();

  readonly sources = new SequenceIndex();
  /** A trie of the candidates, each ended by `SENTENCE_END`. Work done on it is shared by all that begin alike. */
  readonly prefixes = new PairIndex();

  private readonly sourceWords = new IntList();
  /** By arc: its place on the path of the candidate that is being added. */
  private positions = new Int32Array(0);

  get size(): number {
    return this.words.size;
  }

  clear(): void {
    for (const collection of [this.words, this.links, this.sources, this.prefixes]) collection.clear();
    for (const list of [this.candidates, this.source, this.firstPassScore, this.ruleCount, this.leaf])
      list.length = 0;
  }

  add(candidate: Candidate, { arcs, precedents, isSpeech }: Lattice, firstPassScore: number): void {
    const { words, path, derivation } = candidate;
    this.precedents = precedents;
    this.isSpeech = isSpeech;
    this.candidates.push(candidate);
    const { sourceWords, prefixes } = this;
    const positions = (this.positions = withRoom(this.positions, arcs.length));
    sourceWords.length = 0;
    for (const arc of path) {
      positions[arc] = sourceWords.length;
      sourceWords.push(arcs[arc].word);
    }
    let node = EMPTY_PREFIX;
    for (let at = 0; at < words.length; at++) {
      const { id, links } = words[at];
      this.words.items.push(id);
      for (const arc of links) this.links.items.push(link(positions[arc], at));
      node = prefixes.add(node, id);
    }
    this.words.close();
    this.links.close();
    this.leaf.push(prefixes.add(node, SENTENCE_END));
    this.source.push(this.sources.add(sourceWords.items, 0, sourceWords.length));
    this.firstPassScore.push(firstPassScore);
    this.ruleCount.push(derivation?.ruleCount ?? 0);
  }

  length(candidate: number): number {
    return this.words.end(candidate) - this.words.start(candidate);
  }

  sourceLength(candidate: number): number {
    const { sequences } = this.sources;
    const source = this.source.items[candidate];
    return sequences.end(source) - sequences.start(source);
  }
}
