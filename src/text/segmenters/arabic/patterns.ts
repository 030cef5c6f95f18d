/** How much a string looks like an Arabic stem. The weights are model-written estimates. */
import type { Kind } from './analysis.ts';
import { listOf } from './letters.ts';
import type { Stem } from './lexicon.ts';

type Weighted = [weight: number, items: string][];

/** As in the grammars, ف ع ل stand for the letters of the root. The imperfect lacks its person prefix. */
const PATTERNS: Record<Exclude<Kind, 'name'>, Weighted> = {
  noun: [
    [0.24, 'فعل'],
    [0.07, 'فعال فعيل فاعل مفعل'],
    [0.03, 'فعول مفعول تفعيل افعال افعل مفاعل فعلل افتعال'],
    [0.012, 'فع مفتعل متفعل تفعل تفاعل فواعل فعائل فعلان فعالل مستفعل استفعال مفعال'],
    [0.005, 'فعلاء افعلاء انفعال منفعل متفاعل فاعول فعلال فعليل فعلول مفاعيل تفاعيل فعاليل فعلى مفعلل'],
  ],
  perfect: [
    [0.45, 'فعل'],
    [0.1, 'افعل افتعل تفعل'],
    [0.04, 'فاعل فع استفعل'],
    [0.015, 'تفاعل انفعل فعلل افع افتع استفع تفع تفعلل'],
  ],
  imperfect: [
    [0.55, 'فعل'],
    [0.08, 'فتعل تفعل فع'],
    [0.04, 'فاعل ستفعل'],
    [0.015, 'تفاعل نفعل فعلل فتع ستفع تفع تفعلل'],
  ],
};

function letterTable(groups: Weighted): (letter: string) => number {
  const weights = new Map(
    groups.flatMap(([weight, letters]) => Array.from(letters, (letter) => [letter, weight] as const)),
  );
  return (letter) => weights.get(letter) ?? 0.001;
}

const inRoot = letterTable([
  [0.06, 'رلمبنع'],
  [0.04, 'دقفحسويا'],
  [0.025, 'جكطشصخه'],
  [0.012, 'تزضغثذظءئؤى'],
]);
const inName = letterTable([
  [0.13, 'اي'],
  [0.07, 'ونرل'],
  [0.045, 'تسمكبد'],
  [0.015, 'فغجشزه'],
  [0.004, 'عحقطصخثپچڤگ'],
]);

/** Shares of nouns that are loans, and that are relative adjectives in ي. */
const LOANS = 0.05;
const RELATIVES = 0.1;

const byKind = Object.entries(PATTERNS).map(([kind, groups]) => ({
  kind: kind as Kind,
  patterns: groups.flatMap(([weight, items]) => listOf(items).map((pattern) => ({ pattern, weight }))),
}));

function fit(stem: string, patterns: { pattern: string; weight: number }[]): number {
  let total = 0;
  for (const { pattern, weight } of patterns) {
    if (pattern.length !== stem.length) continue;
    let product = weight;
    for (let at = 0; at < stem.length && product > 0; at++) {
      if ('فعل'.includes(pattern[at])) product *= inRoot(stem[at]);
      else if (pattern[at] !== stem[at]) product = 0;
    }
    total += product;
  }
  return total;
}

/** The probability of a string as a foreign word. */
export function namePrior(stem: string): number {
  let product = stem.length < 3 ? 0.005 : 0.14;
  for (const letter of stem) product *= inName(letter);
  return product;
}

/** The kinds of stem that the string could be, each with the probability of drawing it from that kind. */
export function guessStems(stem: string): Stem[] {
  if (stem.length < 2 || stem.includes('ة')) return [];
  const foreign = namePrior(stem);
  const stems: Stem[] = [{ category: 'name', kind: 'name', prior: foreign }];
  for (const { kind, patterns } of byKind) {
    let prior = fit(stem, patterns);
    if (kind === 'noun') prior += LOANS * foreign;
    if (kind === 'noun' && stem.endsWith('ي')) prior += RELATIVES * fit(stem.slice(0, -1), patterns);
    if (prior > 0) stems.push({ category: kind, kind, prior });
  }
  return stems;
}
