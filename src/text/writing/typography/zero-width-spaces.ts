/** Khmer marks the ends of words with a space that does not show. */
import { generic } from '../../languages/generic.ts';
import { CLAUSE_SPACED } from '../../tokens/clause-spaces.ts';
import { type TypographyRule, Votes } from './typeset.ts';

/** Where the corpus has the habit: the pairs of words that it writes as one. */
export type ZeroWidthSpaces = string[] | undefined;

const ZERO_WIDTH = '\u200b';
const RUN = new RegExp(`[${CLAUSE_SPACED}${ZERO_WIDTH}]+`, 'gv');
const IS_WORD = new RegExp(`^${CLAUSE_SPACED}+$`, 'v');
/** Segmenting is slow, and the commonest compounds show in this many lines. */
const MOST_LINES = 3000;
/** Many lines are a single word, so a corpus has the habit if this share of them shows it. */
const FEWEST_LINES = 0.3;

export function learnZeroWidthSpaces(targets: readonly string[]): ZeroWidthSpaces {
  const spaced = targets.filter((line) => line.includes(ZERO_WIDTH));
  if (spaced.length <= FEWEST_LINES * targets.length) return undefined;
  const touching = new Votes();
  for (const run of spaced.slice(0, MOST_LINES).flatMap((line) => line.match(RUN) ?? [])) {
    const pieces = generic.segment(run.replaceAll(ZERO_WIDTH, ' '));
    const words = pieces.flatMap((text, at) =>
      text.trim() ? { text, touches: pieces[at - 1]?.trim() !== '' } : [],
    );
    words.slice(1).forEach(({ text, touches }, at) => touching.add(`${words[at].text} ${text}`, touches));
  }
  return touching.won();
}

export function zeroWidthSpaces(compounds: ZeroWidthSpaces): TypographyRule | undefined {
  if (!compounds) return undefined;
  const touching = new Set(compounds);
  return (words) =>
    words.slice(1).forEach((word, at) => {
      const pair = [words[at].text, word.text];
      if (word.gap === '' && pair.every((text) => IS_WORD.test(text)) && !touching.has(pair.join(' ')))
        word.gap = ZERO_WIDTH;
    });
}
