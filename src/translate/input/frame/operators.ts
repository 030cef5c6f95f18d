import type { SourceToken } from '../../../memory/glossary.ts';
import { LETTER_OR_DIGIT } from '../../../text/characters.ts';
import type { Token } from '../../../text/tokens/token.ts';
import type { LineZone } from './zones.ts';

const OPERATOR = /^[+=<>×÷≤≥≠→]$/;
/** No chain is longer, which bounds the work. */
const LONGEST_CHAIN = 8;

const isValue = ({ verbatim, text }: Token): boolean => !!verbatim || /^\p{Nd}/u.test(text);

const isWord = (token: SourceToken | undefined): token is SourceToken =>
  !!token && (!!token.isUnit || LETTER_OR_DIGIT.test(token.text));

/** A unit brings its number: `50 €/night`. */
const startOf = (tokens: readonly SourceToken[], at: number): number =>
  tokens[tokens[at].isUnit && at > 0 && isValue(tokens[at - 1]) ? at - 1 : at].start;

/** Clauses keep their words, and their order, round a semicolon or a colon. A label's value stays before the next label. */
export function clauseWalls(tokens: readonly Token[]): LineZone[] {
  const isColon = ({ text, end }: Token, at: number): boolean =>
    text === ':' && !(tokens.at(at + 1)?.start === end && /^[!-~]/.test(tokens[at + 1].text));
  const lastColon = tokens.findLastIndex(isColon);
  let isInField = false;
  return tokens.flatMap((token, at): LineZone[] => {
    isInField = isColon(token, at) || (isInField && isValue(token));
    const isWall = /^[;؛]$/.test(token.text) || isColon(token, at) || (isInField && at < lastColon);
    return isWall ? [{ range: [token.start, token.end], leads: false, trails: false, isWall }] : [];
  });
}

/** Words keep their order round an operator, or a slash as in and/or. Each zone adds a word to the one before. */
export function operatorZones(tokens: readonly SourceToken[]): LineZone[] {
  const zones: LineZone[] = [];
  let chain = { start: 0, end: -1, length: 0 };
  tokens.forEach(({ text, start, end }, at) => {
    const [before, after] = [tokens[at - 1], tokens[at + 1]];
    if (!isWord(before) || !isWord(after)) return;
    if (!OPERATOR.test(text) && !(text === '/' && before.end === start && after.start === end)) return;
    if (chain.end !== before.end) chain = { start: startOf(tokens, at - 1), end: 0, length: 0 };
    chain.end = after.end;
    if (++chain.length <= LONGEST_CHAIN)
      zones.push({ range: [chain.start, chain.end], leads: true, trails: true });
  });
  return zones;
}

const isKept = (token: Token | undefined): token is Token => !!token?.verbatim && !token.text.startsWith('<');

/** Kept tokens that touch stay so, as `%s.bak` does. Words may come between a tag and what it touches. */
export function touchingZones(tokens: readonly Token[]): LineZone[] {
  let first = 0;
  return tokens.flatMap((token, at): LineZone[] => {
    const before = tokens[at - 1];
    if (!isKept(token) || !isKept(before) || before.end !== token.start) first = at;
    return at > first && at - first <= LONGEST_CHAIN
      ? [{ range: [tokens[first].start, token.end], leads: true, trails: true }]
      : [];
  });
}
