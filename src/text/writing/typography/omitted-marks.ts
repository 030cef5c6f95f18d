/** Marks that the corpus's sources have and its targets do without, as Thai does without full stops. */
import { IS_CLAUSE_SPACED } from '../../tokens/clause-spaces.ts';
import { type Ending, endingOf } from '../../tokens/endings.ts';
import { type RawPair, removeMark, type TypographyRule } from './typeset.ts';

export type OmittedMark = Ending | 'comma';

const OMITTED_SHARE = 0.75;
const COMMA = /[,，、،](?!\d)/;

const kindOf = (mark: string): OmittedMark | undefined => (COMMA.test(mark) ? 'comma' : endingOf(mark));

export function learnOmittedMarks(pairs: readonly RawPair[]): OmittedMark[] {
  const tallies = new Map<OmittedMark, { all: number; omitted: number }>();
  const count = (kind: OmittedMark, isOmitted: boolean): void => {
    const { all, omitted } = tallies.get(kind) ?? { all: 0, omitted: 0 };
    tallies.set(kind, { all: all + 1, omitted: omitted + Number(isOmitted) });
  };
  for (const { source, target } of pairs) {
    const ending = source.endsWith('..') ? undefined : endingOf(source.slice(-1));
    if (ending) count(ending, !/\p{Terminal_Punctuation}/u.test(target.slice(-3)));
    if (COMMA.test(source)) count('comma', IS_CLAUSE_SPACED.test(target) && !COMMA.test(target));
  }
  return [...tallies].filter(([, { all, omitted }]) => omitted > OMITTED_SHARE * all).map(([kind]) => kind);
}

/** Inside a line a mark goes only where a space can stand for it. */
export function omittedMarks(omitted: readonly OmittedMark[]): TypographyRule | undefined {
  if (omitted.length === 0) return undefined;
  return (words) => {
    const spacesClauses = words.some(({ text }) => IS_CLAUSE_SPACED.test(text));
    words.forEach(({ text, isKept }, at) => {
      const kind = text.length === 1 && kindOf(text);
      const next = words.at(at + 1);
      if (!kind || !omitted.includes(kind) || at === 0 || isKept || (next && !spacesClauses)) return;
      // A list of placeholders or foreign words keeps its commas.
      if (kind === 'comma' && !IS_CLAUSE_SPACED.test(words[at - 1].text + (next?.text ?? ''))) return;
      removeMark(words, at, /^[\p{Pe}\p{Pf}]/u.test(next?.text ?? '') ? '' : ' ');
    });
  };
}

/** Where no mark ends a sentence, a space does. */
export const sentenceSpaces: TypographyRule = (words) =>
  words.slice(1).forEach((word, at) => {
    if (word.isFirst && word.gap === '' && IS_CLAUSE_SPACED.test(words[at].text + word.text)) word.gap = ' ';
  });
