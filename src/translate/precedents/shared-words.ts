/** Guards against keeping the translation of a word that has changed, as "ungelesen" for "read" where the match has "unread". */
import type { Lexicon } from '../../align/lexicon.ts';
import { EMPTY } from '../../text/vocabulary.ts';
import { link, linkSource } from '../../align/links.ts';
import { range, topIndices } from '../../base/lists.ts';
import type { PathStep } from '../../lattice/closest-path.ts';
import type { AlignedTokens } from '../../memory/pair-aligner.ts';
import { LETTER_OR_DIGIT } from '../../text/characters.ts';
import { affixOf } from '../../text/segmenters/segmenter.ts';
import type { Token } from '../../text/tokens/token.ts';

const areOneWord = (first: Token | undefined, second: Token | undefined): boolean =>
  !!first && !!second && (affixOf(first.text) === 'prefix' || affixOf(second.text) === 'suffix');

/** The same steps, but a piece of a word matches only if the whole word does, on both sides. */
export function matchWholeWords(
  given: readonly PathStep[],
  tokens: readonly Token[],
  stored: readonly Token[],
): PathStep[] {
  const steps = given.map((step) => ({ ...step }));
  const partsFrom = (at: number, side: number): boolean => {
    const { arc, place } = steps[at];
    const beside: PathStep | undefined = steps[at + side];
    const isJoined = (own: Token, other?: Token): boolean =>
      side > 0 ? areOneWord(own, other) : areOneWord(other, own);
    const isWithin =
      isJoined(tokens[arc], beside && tokens[beside.arc]) || isJoined(stored[place], stored[place + side]);
    return isWithin && (beside?.place !== place + side || beside.place < 0);
  };
  for (const side of [-1, 1]) {
    for (const at of side < 0 ? range(steps.length) : range(steps.length).reverse())
      if (steps[at].place >= 0 && partsFrom(at, side)) steps[at].place = -1;
  }
  return steps;
}

/** The same steps, but an unlinked content word beside a changed one has changed too: the two may have been one compound. */
export function unmatchOrphans(
  steps: readonly PathStep[],
  { source, sourceIds, links }: AlignedTokens,
  isContent: (word: number) => boolean,
): PathStep[] {
  const [matched, linked] = [new Set(steps.map(({ place }) => place)), new Set(links.map(linkSource))];
  const isWord = (place: number): boolean => place >= 0 && LETTER_OR_DIGIT.test(source.at(place)?.text ?? '');
  const isOrphan = (place: number): boolean =>
    isWord(place) &&
    !linked.has(place) &&
    isContent(sourceIds[place]) &&
    [place - 1, place + 1].some((other) => isWord(other) && !matched.has(other));
  return steps.map(({ arc, place }) => ({ arc, place: isOrphan(place) ? -1 : place }));
}

/** A changed word that has no link may still be in the translation, so it is linked to the word that best explains it. */
export function linkChangedWords(
  aligned: AlignedTokens,
  steps: readonly PathStep[],
  lexicon: Lexicon,
): AlignedTokens {
  const { source, sourceIds, targetIds, links } = aligned;
  const settled = new Set([...steps.map(({ place }) => place), ...links.map(linkSource)]);
  const added = source.flatMap(({ text }, place) => {
    if (settled.has(place) || !LETTER_OR_DIGIT.test(text)) return [];
    const odds = Float64Array.from(targetIds, (word) => lexicon.reverse(sourceIds[place], word));
    const [best] = topIndices(odds, 1);
    return odds[best] > lexicon.reverse(sourceIds[place], EMPTY) ? link(place, best) : [];
  });
  return { ...aligned, links: Int32Array.of(...links, ...added).sort() };
}
