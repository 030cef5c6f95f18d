/** Tells a corpus's names from its other words. */
import { FIRST_WORD } from '../../text/vocabulary.ts';
import { type Bilingual, type BySide, bySide } from './words.ts';

/** A language that gives a capital to more than this share of its translations of ordinary words is like German. */
const MOST_CAPITALS = 0.15;
const SHORTEST_IN_LOWER_CASE = 5;

const hasCapital = (word: string): boolean => /^\p{Lu}\p{L}/u.test(word);
const isLowerCase = (word: string): boolean => /^\s?\p{Ll}/u.test(word);

/** Each target word that has one, with the source word that it most likely translates. */
function usualSources({ lexicon: { starts, targets, reverse } }: Bilingual): Map<number, number> {
  const likeliest = new Map<number, { source: number; probability: number }>();
  for (let source = FIRST_WORD; source + 1 < starts.length; source++) {
    for (let entry = starts[source]; entry < starts[source + 1]; entry++) {
      if (reverse[entry] > (likeliest.get(targets[entry])?.probability ?? 0))
        likeliest.set(targets[entry], { source, probability: reverse[entry] });
    }
  }
  return new Map(Array.from(likeliest, ([target, { source }]) => [target, source]));
}

/** By word, 1 for a name. */
export function findNames(bilingual: Bilingual): BySide<Uint8Array> {
  const { words } = bilingual;
  const pairs = Array.from(usualSources(bilingual), ([target, source]) => ({
    ids: { source, target },
    from: words.source.vocabulary.word(source),
    to: words.target.vocabulary.word(target),
  }));
  const ordinary = pairs.filter(({ from }) => isLowerCase(from));
  const capitalizesNouns =
    ordinary.filter(({ to }) => hasCapital(to)).length > MOST_CAPITALS * ordinary.length;
  const inflected = new Set(ordinary.map(({ from }) => from.slice(0, -1)));

  const names = bySide((side) => new Uint8Array(words[side].vocabulary.size));
  for (const { ids, from, to } of pairs) {
    // A word in lower case that is copied is a name (gedit), unless it is short or inflects (version, versions).
    const looksOrdinary = isLowerCase(from) && (from.length < SHORTEST_IN_LOWER_CASE || inflected.has(from));
    const isName =
      from.toLowerCase() === to.toLowerCase()
        ? !looksOrdinary && /^\p{L}{2}/u.test(to)
        : !isLowerCase(from) && hasCapital(to) && !capitalizesNouns;
    if (isName) names.source[ids.source] = names.target[ids.target] = 1;
  }
  return names;
}
