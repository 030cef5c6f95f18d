/** The table of typography: what each rule learns from the training pairs, and the order in which they run. */
import { LetterCase } from '../../casing/letter-case.ts';
import { type DirectionMarks, directionMarks, learnDirectionMarks } from './direction-marks.ts';
import { type Hyphens, hyphens, learnHyphens, loneAffixes } from './hyphens.ts';
import { learnTitles, lineStyle } from './line-style.ts';
import { learnNoBreakSpaces, type NoBreakSpaces, noBreakSpaces } from './no-break-spaces.ts';
import { learnOmittedMarks, type OmittedMark, omittedMarks, sentenceSpaces } from './omitted-marks.ts';
import { learnOpeningMarks, type OpeningMarks, openingMarks } from './opening-marks.ts';
import { strayCommas } from './stray-commas.ts';
import type { RawPair, TypographyRule } from './typeset.ts';
import { learnZeroWidthSpaces, type ZeroWidthSpaces, zeroWidthSpaces } from './zero-width-spaces.ts';

export interface Typography {
  hyphens: Hyphens;
  omittedMarks: OmittedMark[];
  titles?: boolean;
  noBreakSpaces: NoBreakSpaces;
  openingMarks: OpeningMarks;
  zeroWidthSpaces?: ZeroWidthSpaces;
  directionMarks: DirectionMarks;
}

export function learnTypography(pairs: readonly RawPair[]): Typography {
  const targets = pairs.map(({ target }) => target);
  return {
    hyphens: learnHyphens(targets),
    omittedMarks: learnOmittedMarks(pairs),
    titles: learnTitles(pairs),
    noBreakSpaces: learnNoBreakSpaces(targets),
    openingMarks: learnOpeningMarks(targets),
    zeroWidthSpaces: learnZeroWidthSpaces(targets),
    directionMarks: learnDirectionMarks(pairs),
  };
}

/** Output that is all in lower case takes no style. */
export function typographyRules(learnt: Typography, language: string, hasCase: boolean): TypographyRule[] {
  return [
    hyphens(learnt.hyphens),
    loneAffixes,
    strayCommas,
    sentenceSpaces,
    omittedMarks(learnt.omittedMarks),
    noBreakSpaces(learnt.noBreakSpaces),
    ...openingMarks(learnt.openingMarks),
    zeroWidthSpaces(learnt.zeroWidthSpaces),
    hasCase ? lineStyle(learnt.titles, language, new LetterCase(language)) : undefined,
    directionMarks(learnt.directionMarks),
  ].filter((rule) => rule !== undefined);
}
