import { UserError } from '../../base/errors.ts';
import { type AttachedMemory, attachMemory } from '../../memory/attached.ts';
import { type CorpusOptions, readLargeCorpora, storedPairsOf } from './index.ts';

/** Corpora as one memory for a job. Two files of lines, one after the other, are the sides of one corpus. */
export async function readMemory(paths: readonly string[], options: CorpusOptions): Promise<AttachedMemory> {
  const corpora = await readLargeCorpora(paths, options);
  const pairs = corpora.flatMap((corpus) => {
    const own = storedPairsOf(corpus);
    if (own.length === 0) throw new UserError(`${corpus.name} has no pair with text on both sides`);
    return own;
  });
  return attachMemory(pairs);
}
