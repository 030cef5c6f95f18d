/** What each feature means, in plain words. The first that fits its name holds. */
const MEANINGS: [name: RegExp, meaning: string][] = [
  [/^neural-left/, 'a network, reading forwards'],
  [/^neural-right/, 'a network, reading backwards'],
  [/^neural-inverse/, 'a network, translating back'],
  [/^lm/, 'fluency'],
  [/^classes/, 'grammar, by kinds of words'],
  [/operations/, 'usual steps of translating'],
  [/^(?:direct|inverse)-lexical|^ibm\d|^cla$/, 'word-by-word fit'],
  [/^direct/, 'usual for its source'],
  [/^inverse/, 'points back to its source'],
  [/^(?:words|length|letters)/, 'length'],
  [/^phrase/, 'number of phrases'],
  [/^unknown/, 'unknown words'],
  [/^(?:input|source-)/, 'reading of the source'],
  [/distortion/, 'distance moved'],
  [/^(?:monotone|swap|jump)-|-order/, 'order of phrases'],
  [/^glue/, 'pieces joined in order'],
  [/^null-/, 'words with no source'],
  [/^(?:posterior-|ngram-|expected-)/, 'agreement with the other candidates'],
  [/^question/, 'form of a question'],
  [/match|repair/, 'agreement with near matches'],
  [/correction|cache/, 'your corrections'],
  [/term|glossary/, 'your terms'],
];

export const meaningOf = (feature: string): string | undefined =>
  MEANINGS.find(([name]) => name.test(feature))?.[1];
