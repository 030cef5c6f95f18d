/** Marks that a corpus shows to be parts of words: the stops of `bzw.` and `2.`, and the last letter of `tz'i'`. */
import { sum } from '../../base/lists.ts';
import { sequenceAt, sequenceCount, SequenceList } from '../../base/sequences.ts';
import type { Casings } from '../casing/line-style.ts';
import { LETTER_OR_DIGIT } from '../characters.ts';
import { FLAG_BITS, FormIndex, type Forms, mergeForms, STARTS_SENTENCE, TOUCHES_PREVIOUS } from './forms.ts';
import type { Token } from './token.ts';

export interface WordMarks {
  /** In lower case, without their stop. `ORDINAL` stands for every short number. */
  abbreviations: string[];
  /** Whether an apostrophe there is a letter. */
  apostrophes: { first: boolean; last: boolean };
}

/** A line, as training or reading has it. */
interface Line {
  texts: readonly string[];
  touchesPrevious(at: number): boolean;
  /** The word has a capital that it usually lacks, so a sentence starts with it. */
  isOpener(at: number): boolean;
  isUnknown?(at: number): boolean;
}

const NO_MARKS: WordMarks = { abbreviations: [], apostrophes: { first: false, last: false } };

const ORDINAL = '0';
const LONGEST_ABBREVIATION = 5;
/** An abbreviation has its stop this often. */
const STOPPED_SHARE = 0.7;
/** Numbers also end sentences, so only this share of their stops need be in the middle of one. */
const ORDINAL_SHARE = 0.2;
/** How unlikely it must be that a word's stops were in the middle of sentences by chance. */
const CHANCE = 0.01;
/** As a letter, the apostrophe is in this share of words. English `boys'` and Italian `po'` are far rarer. */
const LETTER_SHARE = 0.005;
const FEWEST_WORDS = 3;

const isApostrophe = (text: string): boolean => text === "'" || text === '‘';
const isWord = (text = ''): boolean => /^\p{L}/u.test(text);
const keyOf = (word: string): string => (/^\d{1,3}$/.test(word) ? ORDINAL : word.toLowerCase());

/** Whether the sentence may go on after the stop at `at`. */
function goesOn(line: Line, at: number): boolean {
  const next = line.texts.at(at + 1) ?? '';
  return (LETTER_OR_DIGIT.test(next) || /^[,\ufffc]/.test(next)) && !line.isOpener(at + 1);
}

/** Whether the stop at `at` is between a short word that the corpus lacks and what can start no sentence. */
function endsNewAbbreviation(line: Line, at: number): boolean {
  const [word, next = ''] = [line.texts[at - 1], line.texts.at(at + 1)];
  return /^[\p{Ll}\d]/u.test(next) && /^\p{LC}{1,4}$/u.test(word) && !!line.isUnknown?.(at - 1);
}

/** The apostrophes that start and end words, but for a pair that may be a quotation's. */
function looseApostrophes(line: Line, arePaired: boolean): { first: number[]; last: number[] } {
  const { texts } = line;
  const [first, last]: number[][] = [[], []];
  texts.forEach((text, at) => {
    if (!isApostrophe(text)) return;
    if (line.touchesPrevious(at) && isWord(texts[at - 1])) last.push(at);
    else if (isWord(texts[at + 1]) && line.touchesPrevious(at + 1)) first.push(at);
  });
  const closer = texts.findLastIndex((text, at) => isApostrophe(text) && !first.includes(at));
  if (!arePaired || !(first[0] < closer)) return { first, last };
  return { first: first.slice(1), last: last.filter((at) => at !== closer) };
}

function linesOf({ texts, lines }: Forms, usual: readonly string[]): (nth: number) => Line {
  return (nth) => {
    const items = sequenceAt(lines, nth);
    const own = Array.from(items, (item) => texts[item >> FLAG_BITS]);
    return {
      texts: own,
      touchesPrevious: (at) => (items[at] & TOUCHES_PREVIOUS) !== 0,
      isOpener: (at) => own[at] !== usual[items[at] >> FLAG_BITS] && /^\p{Lu}/u.test(own[at]),
    };
  };
}

function learnAbbreviations(forms: Forms, stops: Map<string, { all: number; inner: number }>): string[] {
  const counts = new Map<string, number>();
  forms.texts.forEach((text, form) => {
    const key = keyOf(text);
    if (stops.get(key)?.inner) counts.set(key, (counts.get(key) ?? 0) + forms.counts[form]);
  });
  const tallies = [...stops.values()];
  const [allStops, innerStops] = [sum(tallies.map(({ all }) => all)), sum(tallies.map(({ inner }) => inner))];
  return [...stops].flatMap(([key, { all, inner }]) => {
    // How often a sentence seems to go on after the stop of any other word.
    const usualShare = (innerStops - inner) / (allStops - all + 1);
    if (inner < 2 || usualShare ** inner > CHANCE) return [];
    if (key === ORDINAL) return inner / all >= Math.max(ORDINAL_SHARE, 3 * usualShare) ? key : [];
    const keepsItsStop = all >= STOPPED_SHARE * (counts.get(key) ?? 0);
    const isShortWord = isWord(key) && key.length <= LONGEST_ABBREVIATION;
    return isShortWord && keepsItsStop && inner / all >= (1 + usualShare) / 2 ? key : [];
  });
}

/** `usual` has each form's usual casing. */
export function learnWordMarks(forms: Forms, usual: readonly string[]): WordMarks {
  const lineAt = linesOf(forms, usual);
  const stops = new Map<string, { all: number; inner: number }>();
  const marked = { first: new Map<string, number>(), last: new Map<string, number>() };
  const count = (words: Map<string, number>, word: string): void =>
    void words.set(word, (words.get(word) ?? 0) + 1);
  for (let nth = 0; nth < sequenceCount(forms.lines); nth++) {
    const line = lineAt(nth);
    const { texts } = line;
    for (let at = texts.indexOf('.', 1); at > 0; at = texts.indexOf('.', at + 1)) {
      if (!line.touchesPrevious(at)) continue;
      const key = keyOf(texts[at - 1]);
      const tally = stops.get(key) ?? { all: 0, inner: 0 };
      stops.set(key, { all: tally.all + 1, inner: tally.inner + Number(goesOn(line, at)) });
    }
    if (!texts.some(isApostrophe)) continue;
    const { first, last } = looseApostrophes(line, true);
    for (const at of first) count(marked.first, texts[at + 1]);
    for (const at of last) count(marked.last, texts[at - 1]);
  }
  const isLetter = (words: Map<string, number>): boolean =>
    words.size >= FEWEST_WORDS && sum([...words.values()]) >= LETTER_SHARE * forms.lines.items.length;
  return {
    abbreviations: learnAbbreviations(forms, stops),
    apostrophes: { first: isLetter(marked.first), last: isLetter(marked.last) },
  };
}

/** Gives words their marks, in the same way for a corpus and for a line to translate. */
export class MarkJoiner {
  private readonly abbreviations: Set<string>;
  private readonly apostrophes: WordMarks['apostrophes'];

  constructor({ abbreviations, apostrophes }: WordMarks = NO_MARKS) {
    this.abbreviations = new Set(abbreviations);
    this.apostrophes = apostrophes;
  }

  get isIdle(): boolean {
    return this.abbreviations.size === 0 && !this.apostrophes.first && !this.apostrophes.last;
  }

  joinTokens(tokens: Token[], casings: Casings): Token[] {
    const texts = tokens.map(({ text }) => text);
    const joins = this.findJoins({
      texts,
      touchesPrevious: (at) =>
        tokens[at - 1]?.end === tokens[at].start && !tokens[at - 1].verbatim && !tokens[at].verbatim,
      isOpener: (at) => /^\p{Lu}/u.test(texts[at]) && casings.usualForm(texts[at]) !== texts[at],
      isUnknown: (at) => !casings.knows(casings.usualForm(texts[at])),
    });
    if (joins.size === 0) return tokens;
    const joined: Token[] = [];
    tokens.forEach((token, at) => {
      const start = joins.has(at) ? joined.pop() : undefined;
      joined.push(start ? { text: join(start.text, token.text), start: start.start, end: token.end } : token);
    });
    return joined;
  }

  joinForms(forms: Forms, usual: readonly string[]): Forms {
    const lineAt = linesOf(forms, usual);
    const [index, list] = [new FormIndex(), new SequenceList()];
    forms.texts.forEach((text, form) => index.add(text, forms.surfaces[form]));
    for (let nth = 0; nth < sequenceCount(forms.lines); nth++) {
      const line = lineAt(nth);
      const joins = this.findJoins(line);
      const joined: number[] = [];
      sequenceAt(forms.lines, nth).forEach((own, at) => {
        const item = joins.has(at - 1) && line.texts[at - 1] === '.' ? own & ~STARTS_SENTENCE : own;
        const start = joins.has(at) ? joined.pop() : undefined;
        if (start === undefined) return void joined.push(item);
        const [left, right] = [start >> FLAG_BITS, item >> FLAG_BITS];
        const text = join(index.texts[left], index.texts[right]);
        const form = index.add(text, index.surfaces[left] + index.surfaces[right]);
        joined.push((form << FLAG_BITS) | (start & TOUCHES_PREVIOUS) | ((start | item) & STARTS_SENTENCE));
      });
      list.add(joined);
    }
    return mergeForms([{ texts: index.texts, surfaces: index.surfaces, ...list.view() }]);
  }

  /** The tokens that belong to the one before them. */
  private findJoins(line: Line): Set<number> {
    const { abbreviations, apostrophes } = this;
    const joins = new Set<number>();
    line.texts.forEach((text, at) => {
      if (text !== '.' || !line.touchesPrevious(at)) return;
      const isLearnt = abbreviations.has(keyOf(line.texts[at - 1])) && goesOn(line, at);
      if (isLearnt || endsNewAbbreviation(line, at)) joins.add(at);
    });
    if (!apostrophes.first && !apostrophes.last) return joins;
    const { first, last } = looseApostrophes(line, !apostrophes.first || !apostrophes.last);
    if (apostrophes.first) for (const at of first) joins.add(at + 1);
    if (apostrophes.last) for (const at of last) joins.add(at);
    return joins;
  }
}

const join = (left: string, right: string): string => (left + right).replaceAll('‘', "'");
