/** The checks that need a model. */
import { SPACED_LETTER } from '../../text/characters.ts';
import type { Range } from '../../text/tokens/token.ts';
import { UNKNOWN } from '../../text/vocabulary.ts';
import type { Check, Finding, Side, Sides } from '../check.ts';
import { shown } from '../compare.ts';
import { findLostClause } from './lost-clause.ts';
import type { LoneWord } from './meaning.ts';
import { type Reading, readingOf } from './reading.ts';
import { BLANK, hasLetters } from './words.ts';

/** A lone word with less slack than this is flagged: in the model's own translation, and in a person's. */
const MOST_SLACK = {
  lost: { own: 0.15, other: 0.02 },
  added: { own: 0.03, other: 0 },
  name: { own: 0.5, other: 0.1 },
};

const quoted = ({ prose }: Side, range: Range): string =>
  `“${shown({ text: prose.slice(...range).trim() })}”`;

/** A model may know a word in pieces, but a reader does not. */
function wholeWords({ prose }: Side, [start, end]: Range): Range {
  while (SPACED_LETTER.test(prose.charAt(start - 1))) start--;
  while (SPACED_LETTER.test(prose.charAt(end))) end++;
  return [start, end];
}

const withReading =
  (check: (reading: Reading, sides: Sides) => Finding[]): Check =>
  (sides, context) => {
    const reading = readingOf(sides, context);
    return reading ? check(reading, sides) : [];
  };

export const negation = withReading(({ negation: found, lone, senses, words, isOwn }, sides) => {
  if (!found) return [];
  // A person may rightly negate a word that the model does not know: "untracked", "nicht verfolgt".
  const isUnknown = ({ place }: LoneWord): boolean => senses.source[place].id === UNKNOWN;
  if (found.side === 'target' && !isOwn && lone.source.some(isUnknown)) return [];
  const { range } = words[found.side][found.place];
  const word = quoted(sides[found.side], range);
  return found.side === 'source'
    ? [{ message: `The negation ${word} seems to be missing`, sourceRange: range }]
    : [{ message: `The negation ${word} seems not to be in the source`, targetRange: range }];
});

export const omission = withReading((reading, { source }) => {
  const { lone, words, senses, isOwn, negation: negated } = reading;
  const lost = (range: Range): Finding => {
    const sourceRange = wholeWords(source, range);
    return { message: `Nothing seems to translate ${quoted(source, sourceRange)}`, sourceRange };
  };
  const clause = findLostClause(reading);
  if (clause) return [lost([words.source[clause[0]].range[0], words.source[clause[1] - 1].range[1]])];
  // In a person's, a word that translates nothing may be a synonym, and an unknown one a compound that holds it.
  const isFree =
    lone.target.length > 0 || senses.target.some((word) => word.id === UNKNOWN && hasLetters(word));
  if (!isOwn && isFree) return [];
  return lone.source
    .filter(({ slack }) => slack < MOST_SLACK.lost[isOwn ? 'own' : 'other'])
    .filter(
      ({ place }) =>
        !words.source[place].fallback && !(negated?.side === 'source' && negated.place === place),
    )
    .map(({ place }) => lost(words.source[place].range))
    .filter(({ sourceRange }, at, all) => sourceRange?.[0] !== all[at - 1]?.sourceRange?.[0]);
});

export const addition = withReading(({ lone, words, isOwn }, { source, target }) =>
  lone.target
    .filter(({ slack, isName }) => slack < MOST_SLACK[isName ? 'name' : 'added'][isOwn ? 'own' : 'other'])
    .map(({ place, isName }) => ({ ...words.target[place], noun: isName ? 'name' : 'word' }))
    // The source may hold it in an address or an identifier.
    .filter(({ sense }) => !source.text.toLowerCase().includes(sense.letters))
    .map(({ range, noun }) => ({
      message: `The ${noun} ${quoted(target, range)} seems not to be in the source`,
      targetRange: range,
    })),
);

export const unknown = withReading(({ words, isOwn }, { source }) => {
  // The pieces of a word that was cut share its range.
  const byStart = new Map(
    words.source.filter(({ fallback }) => isOwn && fallback).map((one) => [one.range[0], one]),
  );
  return Array.from(byStart.values(), ({ range, fallback }) => ({
    message: `The word ${quoted(source, range)} is unknown, and was ${fallback === 'guess' ? 'guessed at' : 'copied'}`,
    sourceRange: range,
  }));
});

/** In the model's own translation. A term's words are blank, and a copy is the source's. */
export const built: Check = (sides, context) => {
  const reading = readingOf(sides, context);
  if (!reading?.isOwn) return [];
  const { source, target } = sides;
  const judged = new Set(
    reading.words.target.flatMap(({ sense, range }) => (sense === BLANK ? [] : range[0])),
  );
  const given = new Set(source.prose.toLowerCase().match(/[\p{L}\p{M}]+/gu));
  return (context.reader?.findBuilt(target.prose) ?? [])
    .filter((range) => judged.has(range[0]) && !given.has(target.prose.slice(...range).toLowerCase()))
    .map((range) => ({
      message: `The word ${quoted(target, range)} was built from parts, and may not exist`,
      targetRange: range,
    }));
};
