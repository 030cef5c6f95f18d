/** The words that come before names, such as `signor`. An unknown name after one borrows a known name's rules. */

/** By honorific, in lower case, the name that most often follows it and is copied. */
export type Honorifics = [honorific: string, name: string][];

const BEFORE_NAME = /(?<![\p{L}\p{M}])(\p{L}+\.?) (?=(\p{Lu}\p{Ll}+))/gu;
/** An honorific has a name after it at least this often, and has at least so many different ones. */
const NAMED_SHARE = 0.3;
const FEWEST_NAMES = 3;

export function learnHonorifics(pairs: readonly { source: string; target: string }[]): Honorifics {
  const namesAfter = new Map<string, Map<string, number>>();
  for (const { source, target } of pairs) {
    if (!/ \p{Lu}/u.test(source)) continue;
    for (const [, word, name] of source.matchAll(BEFORE_NAME)) {
      // A word that is copied too is a first name.
      if (!target.includes(` ${name}`) || target.includes(`${word} ${name}`)) continue;
      const names = namesAfter.get(word.toLowerCase()) ?? new Map<string, number>();
      namesAfter.set(word.toLowerCase(), names.set(name, (names.get(name) ?? 0) + 1));
    }
  }
  const counts = new Map(
    [...namesAfter].flatMap(([word, { size }]) => (size < FEWEST_NAMES ? [] : [[word, 0]])),
  );
  for (const { source } of counts.size > 0 ? pairs : []) {
    for (const word of source.toLowerCase().split(/[ ']/)) {
      const count = counts.get(word);
      if (count !== undefined) counts.set(word, count + 1);
    }
  }
  return [...counts].flatMap(([word, count]): Honorifics => {
    const names = [...(namesAfter.get(word) ?? [])].sort((a, b) => b[1] - a[1]);
    const named = names.reduce((total, [, times]) => total + times, 0);
    return named >= NAMED_SHARE * count ? [[word, names[0][0]]] : [];
  });
}
