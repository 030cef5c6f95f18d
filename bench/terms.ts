/**
 * Gives a model of English a glossary of nouns in their dictionary forms, and counts the forms that come out.
 * Snowball's stemmers say what is a form of a term, so the judge shares no table with the translator.
 */
import { loadStemmer } from '#internal/metrics/measures/meteor/stemmers';
import { readCorpora } from '#internal/formats/corpora/index';
import { Command } from 'commander';
import { type Term, Translator } from 'tsuji';
import { score } from 'tsuji/metrics';
import { lines, printRow } from './setup.ts';

const program = new Command('node bench/build/terms.js')
  .argument('<model>', 'from English into German or Russian')
  .argument('<train>', 'its corpus, from which the glossary is drawn')
  .argument('<test>', 'the stem of a dev or test set')
  .option('--terms <n>', 'how many', '200')
  .option('--verbose', 'print the glossary and every miss')
  .parse();
const [folder, train, test] = program.args;
const options = program.opts<{ terms: string; verbose?: boolean }>();

const translator = await Translator.load(folder, { memory: false });
const { from, to } = translator.manifest;
const stemmer = await loadStemmer(to);
/** What a noun in its dictionary form looks like. */
const NOUN = {
  de: /^\p{Lu}\p{Ll}{2,}$/u,
  ru: /^(?!.*(?:[аеиыя]ть|ся|[ыио]й|ая|[оы]е|[^ае][нкх]ие|ите|ей|[ае]ния|[ыиуюё]|[её]н[оа]?|ан[оа]?)$)[а-яё]{3,}$/i,
}[to];
if (from !== 'en' || !stemmer || !NOUN) throw new Error('the model must be from en into de or ru');

/** Without what is copied: options, paths, placeholders and identifiers. */
const wordsOf = (text: string): string[] =>
  text
    .replace(/(?<![\p{L}\d])-+\p{L}\S*|\S*[\p{L}\d][_/.:=@][\p{L}\d]\S*|%\S+|\{.*?\}/gu, ' ')
    .replaceAll(/[_&]/g, '')
    .match(/\p{L}+/gu) ?? [];
function remembering<T>(compute: (word: string) => T): (word: string) => T {
  const known = new Map<string, T>();
  return (word) => known.get(word) ?? (known.set(word, compute(word)).get(word) as T);
}
const fold = (word: string): string =>
  word.toLowerCase().normalize('NFD').replaceAll('\u0308', '').normalize();
/** Snowball leaves the vowel that comes and goes in Russian, and cuts some of a noun's forms as if they were verbs. */
const stemsOf = remembering((word: string): string[] =>
  [stemmer(fold(word)), fold(word), fold(word).replace(/(?:[аяоеьй]|en|[aeo])$/, '')].map((stem) =>
    stem.replace(/[оей](?=[кцнл]$)/, ''),
  ),
);
const isForm = (word: string, term: string): boolean =>
  stemsOf(word).some((stem) => stemsOf(term).includes(stem));
const isInCompound = (word: string, term: string): boolean =>
  to === 'de' && fold(word).includes(fold(term).replace(/e$/, ''));
const pluralOf = (noun: string): string =>
  noun.replace(/(?<=[^aeiou])y$/, 'ie').replace(/(?:s|x|ch|sh)$/, '$&e') + 's';

/**
 * The commonest English nouns that the corpus has as labels by themselves, each with the label's translation that
 * most often goes with it. A noun is a word that has a plural, and follows an article.
 */
async function mineGlossary(noun: RegExp): Promise<Term[]> {
  const [{ source, targets }] = await readCorpora([train], { from, to });
  const pairs = source.map((line, at) => [wordsOf(line.toLowerCase()), wordsOf(targets[0][at])]);
  const holding = new Map<string, string[][]>();
  const labels = new Map<string, Set<string>>();
  const afterArticles = new Set<string>();
  for (const [english, other] of pairs) {
    english.forEach((word, at) => {
      if (!holding.get(word)?.push(other)) holding.set(word, [other]);
      if (/^(?:an?|the)$/.test(english[at - 1] ?? '')) afterArticles.add(word);
    });
    if (english.length !== 1 || other.length !== 1 || !noun.test(other[0])) continue;
    const target = to === 'de' ? other[0] : other[0].toLowerCase();
    labels.set(english[0], (labels.get(english[0]) ?? new Set<string>()).add(target));
  }
  const terms = [...labels].flatMap(([word, translations]) => {
    const uses = holding.get(word) ?? [];
    if (word.length < 3 || !afterArticles.has(word) || !holding.has(pluralOf(word))) return [];
    const counted = Array.from(translations, (target) => ({
      term: { source: word, target },
      // The first word of a sentence has a capital whatever it is.
      count: uses.filter((words) =>
        words.slice(1).some((one) => (to === 'de' ? one === target : isForm(one, target))),
      ).length,
    }));
    const [best] = counted.sort((a, b) => b.count - a.count || a.term.target.length - b.term.target.length);
    const { target } = best.term;
    const seen = uses.flat().filter((one) => isForm(one, target));
    // In German a verb is also written in lower case, and in Russian an adverb has no other forms.
    const isNoun =
      to === 'de'
        ? !seen.includes(target.toLowerCase()) || !target.endsWith('n')
        : new Set(seen.map(fold)).size > 1;
    return isNoun && best.count >= uses.length / 10 && fold(best.term.target) !== word ? best : [];
  });
  return terms
    .sort((a, b) => b.count - a.count)
    .slice(0, Number(options.terms))
    .map(({ term }) => term);
}

const glossary = await mineGlossary(NOUN);
if (options.verbose) console.error(glossary.map(({ source, target }) => `${source}=${target}`).join(' '));
const references = lines(`${test}.${to}`);
const cases = lines(`${test}.${from}`).flatMap((source, at) => {
  const words = wordsOf(source.toLowerCase());
  const terms = words.flatMap((word) =>
    glossary.filter((one) => [one.source, pluralOf(one.source)].includes(word)),
  );
  return terms.length > 0 ? { source, reference: references[at], terms } : [];
});

const percent = (hits: boolean[]): string =>
  `${((100 * hits.filter(Boolean).length) / hits.length).toFixed(1)}% of ${hits.length}`;

printRow(['Glossary', 'Occurrences that give the term', "Inflected: the reference's form", 'BLEU'], true);
for (const terms of [[], glossary]) {
  translator.setGlossary(terms);
  const [given, alike]: boolean[][] = [[], []];
  const translations = cases.map(({ source, reference, terms: held }) => {
    const translation = translator.translate(source);
    const [written, wanted] = [translation, reference].map(wordsOf);
    const note = (hits: boolean[], isHit: boolean, what: string): void => {
      hits.push(isHit);
      if (!isHit && options.verbose && terms.length > 0)
        console.error(`${what}\n  ${source}\n  ${translation}\n  ${reference}`);
    };
    held.forEach((term, at) => {
      const { target } = term;
      const nth = held.slice(0, at).filter((other) => other === term).length;
      const uses = written.filter((word) => isForm(word, target) || isInCompound(word, target));
      note(given, uses.length > nth, `Lacks ${target}`);
      const isNoun = (word: string): boolean => to !== 'de' || /^\p{Lu}/u.test(word);
      const form = wanted.filter((word) => isNoun(word) && isForm(word, target)).at(nth);
      if (form && fold(form) !== fold(target))
        note(alike, written.map(fold).includes(fold(form)), `Not ${form}`);
    });
    return translation;
  });
  const [bleu] = await score(translations, [cases.map(({ reference }) => reference)]);
  printRow([`${terms.length} nouns`, percent(given), percent(alike), bleu.score.toFixed(1)]);
}
