/** N-gram models of operations, which see across the edges of phrases, and join the choice of words to their order. */
import { IntList } from '../../base/lists.ts';
import { PairIndex, type PairIndexFields } from '../../base/pair-index.ts';
import { sequenceAt, sequenceCount, SequenceList, type Sequences } from '../../base/sequences.ts';
import { NgramModel, type NgramModelFields } from '../../lm/ngram-model.ts';
import { FIRST_WORD, SENTENCE_END } from '../../text/vocabulary.ts';
import { EMPTY_PREFIX } from '../candidate-list.ts';
import { type Emit, JUMP_FORWARD, KIND_COUNT, OperationReader } from '../sequences/operations.ts';
import { learnSequences, scoreSequences } from '../sequences/sequence-model.ts';
import { findClasses, toClasses } from '../sequences/word-classes.ts';
import type { JudgeCorpus, LearningJudgeType } from './judge.ts';

/** The pair index numbers the known units by the hashes of their sides. A model of classes has each word's. */
export interface OperationModelFields extends NgramModelFields, PairIndexFields {
  sourceClasses?: Uint8Array;
  targetClasses?: Uint8Array;
}

const ORDER = 4;
/** Rarer units count as unknown, and so teach the model where unknown ones come. */
const LEAST_OCCURRENCES = 2;
const FIRST_UNIT = FIRST_WORD + KIND_COUNT;

/** A jump or an unknown unit is known by its kind alone. */
const symbolOf = (kind: number, unit: number): number => (unit < 0 ? FIRST_WORD + kind : FIRST_UNIT + unit);

function readCorpus({ source, target, links }: JudgeCorpus, emit: Emit, endPair?: () => void): void {
  const reader = new OperationReader(emit);
  for (let pair = 0; pair < sequenceCount(source); pair++) {
    reader.read(sequenceAt(source, pair), sequenceAt(target, pair), sequenceAt(links, pair));
    endPair?.();
  }
}

function learnOperations(corpus: JudgeCorpus): OperationModelFields {
  const [seen, units] = [new PairIndex(), new PairIndex()];
  const counts = new IntList();
  readCorpus(corpus, (kind, source, target) => {
    if (kind >= JUMP_FORWARD) return;
    const unit = seen.add(source, target);
    if (unit === counts.length) counts.push(0);
    if (++counts.items[unit] === LEAST_OCCURRENCES) units.add(source, target);
  });
  const text = new SequenceList();
  readCorpus(
    corpus,
    (kind, source, target) => text.items.push(symbolOf(kind, units.find(source, target))),
    () => text.close(),
  );
  return { ...learnSequences(text.view(), ORDER), ...units.fields() };
}

const viewed = (text: Sequences, classes?: Uint8Array): Sequences =>
  classes ? toClasses(text, classes) : text;

/** With `classCount`, each side's words are first put into so many classes. */
export function operationModel<Name extends string>(
  part: Name,
  classCount?: number,
): LearningJudgeType<Name, OperationModelFields> {
  return {
    part,
    learn({ source, target, links }) {
      if (!classCount) return learnOperations({ source, target, links });
      const [sourceClasses, targetClasses] = [source, target].map((text) => findClasses(text, classCount));
      const corpus = {
        source: toClasses(source, sourceClasses),
        target: toClasses(target, targetClasses),
        links,
      };
      return { ...learnOperations(corpus), sourceClasses, targetClasses };
    },
    create({ declare }, [fields]) {
      const [model, units] = [new NgramModel(fields), PairIndex.from(fields)];
      const index = declare(part);
      // The unknown units of a kind share one probability, which is far above any one's own.
      const unknownIndex = declare(`${part}-unknown`);
      const trie = { prefixes: new PairIndex(), leaf: new IntList() };
      let [node, unknown] = [EMPTY_PREFIX, 0];
      const reader = new OperationReader((kind, source, target) => {
        const unit = units.find(source, target);
        if (unit < 0 && kind < JUMP_FORWARD) unknown++;
        node = trie.prefixes.add(node, symbolOf(kind, unit));
      });
      return (list, assign) => {
        const sources = viewed(list.sources.sequences.view(), fields.sourceClasses);
        const words = viewed(list.words.view(), fields.targetClasses);
        trie.prefixes.clear();
        trie.leaf.length = 0;
        for (let at = 0; at < list.size; at++) {
          [node, unknown] = [EMPTY_PREFIX, 0];
          reader.read(sequenceAt(sources, list.source.items[at]), sequenceAt(words, at), list.links.at(at));
          trie.leaf.push(trie.prefixes.add(node, SENTENCE_END));
          assign(at, unknownIndex, unknown);
        }
        scoreSequences(model, trie).forEach((score, at) => assign(at, index, score));
      };
    },
  };
}
