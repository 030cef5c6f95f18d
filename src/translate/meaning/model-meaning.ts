/** The model part `meaning`: learning it from the memory, and loading it. */
import { learnMeaning } from '../../check/meaning/learn.ts';
import { Meaning } from '../../check/meaning/meaning.ts';
import { type Bilingual, SenseWords } from '../../check/meaning/words.ts';
import { Memory } from '../../memory/memory.ts';
import { hasPart, type ModelBuffers, type PartFields, partOf, type PartName } from '../../model/parts.ts';
import { primaryLanguage } from '../../text/languages/language-code.ts';
import { isTrusted, wayOfPrefix } from '../../text/segmenters/guess-ways.ts';
import type { TextModel } from '../../text/text-model.ts';
import { Vocabulary } from '../../text/vocabulary.ts';
import type { InputReader } from '../input/reader.ts';
import { measureGuesses } from './measure-guesses.ts';

/** How many pairs training learns from. A model that lacks the part learns it at each loading, and from fewer. */
export const MEANING_SAMPLE = { training: 25_000, loading: 5000 };

/** What `meaningOf` reads. */
export const MEANING_PARTS: PartName[] = ['meaning', 'aligner', 'source', 'pieces', 'target'];

const bilingualOf = (buffers: ModelBuffers): Bilingual => ({
  lexicon: partOf(buffers, 'aligner'),
  words: {
    source: new SenseWords(new Vocabulary(partOf(buffers, hasPart(buffers, 'pieces') ? 'pieces' : 'source'))),
    target: new SenseWords(new Vocabulary(partOf(buffers, 'target'))),
  },
});

export function learnMeaningPart(
  buffers: ModelBuffers,
  reader: InputReader,
  target: TextModel,
  sample: number,
): PartFields['meaning'] {
  const bilingual = bilingualOf(buffers);
  const pairs = new Memory(partOf(buffers, 'memory')).sample(sample).map((pair) => {
    const words = reader.text.read(pair.source);
    return {
      words,
      source: reader.split(words).map(({ text }) => bilingual.words.source.ofText(text)),
      target: target.read(pair.target).map(({ text }) => bilingual.words.target.ofText(text)),
    };
  });
  const [from, to] = [reader.text, target].map(({ settings }) => primaryLanguage(settings.language));
  return {
    ...learnMeaning(pairs, bilingual, { source: from, target: to }),
    guesses: measureGuesses(pairs, reader, bilingual),
    cutsBlindly: reader.cutsBlindly,
  };
}

/** A model imported from Moses has no pairs to learn from, and so no such part. */
export function meaningPartOf(
  buffers: ModelBuffers,
  reader: InputReader,
  target: TextModel,
): PartFields['meaning'] | undefined {
  if (hasPart(buffers, 'meaning')) return partOf(buffers, 'meaning');
  if (!hasPart(buffers, 'memory')) return undefined;
  return learnMeaningPart(buffers, reader, target, MEANING_SAMPLE.loading);
}

export function meaningOf(part: PartFields['meaning'], buffers: ModelBuffers): Meaning {
  return new Meaning(
    part,
    bilingualOf(buffers),
    ({ letters }) => part.cutsBlindly && !isTrusted(part.guesses, wayOfPrefix(letters)),
  );
}
