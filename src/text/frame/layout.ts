/** What a line break, a tab or a run of spaces means, which differs from format to format. */

/**
 * Judges white space by the ends of the lines before and after it. It is a mere `space`; or it `wrap`s a
 * sentence, and will wrap its translation; or it is `fixed`, and each side is translated by itself.
 */
type Rule = (space: string, before: string, after: string) => 'space' | 'wrap' | 'fixed';

/** A list's bullet or number, or the dash of a speaker's turn. */
export const BULLET = /^(?:[-–—](?![-\d]|\p{Ll})|[-–—*+•・>#]{1,6} |\d{1,3}[.)] )/u;
const ENDS_SENTENCE = /[\p{Sentence_Terminal}:：♪\])][\p{Pe}\p{Pf}"']*$/u;
/** In columns. A shorter line was not ended by the margin. */
const FULL_LINE = 40;

const lineBreaks = (space: string): number => space.match(/\r{0,2}\n|[\r\v\f\u2028\u2029]/g)?.length ?? 0;
const isFull = (line: string): boolean => line.replace(/[\u2e80-\ud7ff]/g, '..').length >= FULL_LINE;

function wrapping(goesOn: (before: string, after: string) => boolean): Rule {
  return (space, before, after) => {
    const breaks = lineBreaks(space);
    const inProse = /\p{L}/u.test(before) && /\p{L}/u.test(after) && !BULLET.test(after);
    // A line with a gap in it is a row of a table.
    const isRow = /[^\s.?!](?: {2}|\t)/.test(after);
    return breaks === 1 && inProse && !isRow && goesOn(before, after) ? 'wrap' : 'fixed';
  };
}

/** Programs lay out their messages by hand, so a break is fixed unless it clearly cuts a sentence. */
const message = wrapping(
  (before, after) => isFull(before) && !ENDS_SENTENCE.test(before) && /^\p{Ll}(?!\S*:)/u.test(after),
);

export type Layout = 'flowing' | 'message' | 'indented message' | 'paragraph';

export const LAYOUTS: Record<Layout, Rule> = {
  flowing: () => 'space',
  message,
  // In XML that does not preserve space, an indented line is only the layout of the file.
  'indented message': (space, ...lines) => (/\n[ \t]/.test(space) ? 'space' : message(space, ...lines)),
  paragraph: wrapping((before, after) => isFull(before) || /^\p{Ll}/u.test(after)),
};
