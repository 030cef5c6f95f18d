interface OriginTraits {
  /** How an explanation puts it. */
  label: string;
  /** The source word was unknown, and is listed as such. */
  isGuess?: boolean;
  /** The search had no say, so the word is sure. */
  isForced?: boolean;
}

const TABLE = {
  rule: { label: 'learnt in training' },
  glossary: { label: 'from the glossary', isForced: true },
  memory: { label: 'from the memory' },
  match: { label: 'from a near match' },
  correction: { label: 'from a correction' },
  built: { label: 'a new word, built from known parts' },
  /** A placeholder, a number or a span that the caller named. */
  kept: { label: 'kept', isForced: true },
  similar: { label: 'an unknown word read as a similar one', isGuess: true },
  transliteration: { label: 'unknown, transliterated', isGuess: true },
  unknown: { label: 'unknown, copied', isGuess: true },
} satisfies Record<string, OriginTraits>;

/** Where a word, a phrase or a whole candidate came from. */
export type Origin = keyof typeof TABLE;

export const ORIGINS: Record<Origin, OriginTraits> = TABLE;
export const ORIGIN_NAMES = Object.keys(TABLE) as Origin[];
