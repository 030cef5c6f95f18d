import { linkSource, linkTarget } from '../../align/links.ts';
import { PairIndex } from '../../base/pair-index.ts';
import { sequenceAt, sequenceCount, type Sequences } from '../../base/sequences.ts';
import { type Artifact, read } from '../../jobs/artifact.ts';
import { defineTask } from '../../jobs/task.ts';
import { Vocabulary } from '../../text/vocabulary.ts';
import type { WordPair } from '../../rules/transliteration/mine.ts';
import { learnTransliterator } from '../../rules/transliteration/transliterator.ts';
import type { Vocabularies } from '../align/aligned-bitext.ts';
import type { Bitext } from '../align/alignment-stages.ts';

/** The different pairs of words that are somewhere linked to each other alone. */
function linkedPairs(source: Sequences, target: Sequences, alignment: Sequences): PairIndex {
  const pairs = new PairIndex();
  for (let pair = 0; pair < sequenceCount(alignment); pair++) {
    const links = sequenceAt(alignment, pair);
    for (const link of links) {
      const [from, to] = [linkSource(link), linkTarget(link)];
      if (links.every((other) => other === link || (linkSource(other) !== from && linkTarget(other) !== to)))
        pairs.add(source.items[source.starts[pair] + from], target.items[target.starts[pair] + to]);
    }
  }
  return pairs;
}

export const trainTransliterator = defineTask(
  import.meta.url,
  'trainTransliterator',
  (args: Bitext & { links: Artifact<Sequences>; words: Vocabularies; order: number }) => {
    const { firsts, seconds } = linkedPairs(read(args.source), read(args.target), read(args.links)).fields();
    const [from, to] = [args.words.source, args.words.target].map((words) => new Vocabulary(read(words)));
    const pairs = Array.from(firsts, (word, at): WordPair => [from.word(word), to.word(seconds[at])]);
    return { model: learnTransliterator(pairs, args.order) };
  },
);
