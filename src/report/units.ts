/** Cuts a job into what is counted: segments, or their sentences where those match better. */
import { sum } from '../base/lists.ts';
import { readSides } from '../check/sides.ts';
import type { Segment } from '../documents/document.ts';
import { segmentKey } from '../memory/pairs.ts';
import { UNSPACED } from '../text/characters.ts';
import { isCode } from '../text/frame/inline.ts';
import type { SurveyedWord } from '../translate/input/survey.ts';
import type { Translator } from '../translate/translator.ts';

export interface Unit {
  text: string;
  /** The same, with spaces in place of markup. The ranges of `tokens` count in it. */
  prose: string;
  tokens: SurveyedWord[];
  words: number;
  characters: number;
  /** To the nearest stored pair. It is 100 if a stored translation would be given. */
  similarity: number;
}

/** What stands between spaces, or one letter of a script that has none. */
const WORD = new RegExp(String.raw`${UNSPACED}\p{M}*|[\S--${UNSPACED}]+`, 'gv');

/** By role, what stands for a code that takes room. */
const CODES: Partial<Record<string, string>> = { word: '□', wall: ' ' };

export const countWords = (text: string): number =>
  text.match(WORD)?.filter((word) => /[\p{L}\p{N}]/u.test(word)).length ?? 0;

export function unitsOf(segment: Segment, translator: Translator): Unit[] {
  const similarityOf = (message: Segment): number => {
    const { stored, matches } = translator.consult(message);
    // A pair with the same source may be of no use, for want of a term.
    return stored ? 100 : Math.min(99, Math.max(0, ...matches.map(({ similarity }) => similarity)));
  };
  const text = segment.source
    .map((inline) => (isCode(inline) ? (CODES[inline.role] ?? '') : inline))
    .join('');
  const { bare, prose } = readSides(text, '', segment.syntax).source;
  const sentences = translator.survey(prose.replace(/\s/g, ' '));
  const unit = (start: number, end: number, tokens: SurveyedWord[], similarity: number): Unit => ({
    text: segmentKey(text.slice(start, end)),
    prose,
    tokens,
    words: countWords(bare.slice(start, end)),
    characters: bare.slice(start, end).replace(/\s/g, '').length,
    similarity,
  });
  if (!/\p{L}/u.test(prose)) return [];
  const whole = unit(
    0,
    text.length,
    sentences.flatMap(({ words }) => words),
    similarityOf(segment),
  );
  if (sentences.length < 2 || whole.similarity === 100) return [whole];
  const parts = sentences.map(({ range, words }) =>
    unit(
      ...range,
      words,
      similarityOf({ source: [text.slice(...range).trim()], syntax: {}, line: segment.line }),
    ),
  );
  const matched = sum(parts.map(({ words, similarity }) => words * similarity));
  const isBetter =
    matched >= whole.words * whole.similarity || parts.some(({ similarity }) => similarity === 100);
  return isBetter ? parts.filter(({ words }) => words > 0) : [whole];
}
