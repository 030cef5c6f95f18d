import type { Analysis } from './analysis.ts';

/** Other spellings of a verb's stem: those of the other tense, and those with a weak letter changed or restored. */
function verbStems(stem: string): string[] {
  const open = stem.replace(/[اويى]$/, '');
  const stems = [stem, `${open}ي`, `${open}ى`, `${open}و`];
  for (const weak of 'اوي') stems.push(stem.slice(0, -1).replace(/[اوي]$/, '') + weak + stem.slice(-1));
  return stems.flatMap((other) => [other, other.startsWith('ا') ? other.slice(1) : `ا${other}`]);
}

/** Forms that probably belong to the same word as the stem, the closest first. */
export function relativesOf({ kind, stem, prefix, ending }: Analysis): string[] {
  // Without an affix to vouch for it, the stem may be a name.
  if (stem.length < 3 || !(prefix || ending)) return [];
  if (kind === 'noun') {
    const base = stem.replace(/ي$/, '');
    return [stem, base].flatMap((noun) => ['', 'ة', 'ا', 'ات', 'ين', 'ي', 'ية'].map((end) => noun + end));
  }
  return verbStems(stem)
    .filter((verb) => verb.length >= 3)
    .flatMap((verb) => [verb, `ي${verb}`, `ت${verb}`, `${verb}ت`]);
}
