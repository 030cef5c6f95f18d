/** Numbers and dates keep their values, however each language writes them. */
import { findEraYears } from '../../text/frame/era-years.ts';
import { findFigures } from '../../text/frame/figures.ts';
import { type Notation, notationOf, toAsciiDigits } from '../../text/frame/notation.ts';
import { findValues, type Value } from '../../text/frame/values.ts';
import type { Check, Finding, Side } from '../check.ts';
import { describeChanges, type Item, shown, surplus } from '../compare.ts';
import { blank, hasBranches } from '../sides.ts';
import { daysOf } from './dates.ts';
import { namesMonth, numbersMonth } from './months.ts';
import { findSpelt, knowsNumberWords, maySpell } from './number-words.ts';
import { abbreviates, findNumerals, type Numeral, partsOf } from './numerals.ts';

/** A side, with what is needed to read its numbers. */
interface Text {
  text: string;
  language: string;
  notation: Notation | undefined;
  values: (Value & Item)[];
}

/** Of the numbers that differ in one segment, only so many are looked into, which bounds the time. */
const MOST_TRIED = 50;
const HAS_DIGIT = /\p{Nd}/u;
const TWELVE_HOUR_CLOCK = /\d\s?[ap]\.?\s?m\b|o.clock|afternoon|evening|night|午後|下午|晚上/i;
const runsOf = (text: string): string[] =>
  (toAsciiDigits(text).match(/\d+/g) ?? []).map((run) => run.replace(/^0+(?=\d)/, ''));
const digitsOf = ({ text }: Item): string => toAsciiDigits(text).replace(/\D/g, '');
const sortedRuns = ({ text }: Item): string => runsOf(text).sort().join(' ');
const isReordered = (one: Item, other: Item): boolean =>
  sortedRuns(one) === sortedRuns(other) && runsOf(one.text).join() !== runsOf(other.text).join();
const at = (source: Item, target: Item, message: string): Finding => ({
  message,
  sourceRange: source.range,
  targetRange: target.range,
});

function readText({ bare: text }: Side, language: string, notation: Notation | undefined): Text {
  const values = findValues(text).map((value) => {
    const written = text.slice(...value.range);
    return { ...value, text: written, key: runsOf(written).join(' ') };
  });
  return { text, language, notation, values };
}

/** Takes out of both lists, and gives, each pair that passes the test. */
function takePairs<T>(sources: T[], targets: T[], fit: (source: T, target: T) => boolean): [T, T][] {
  return sources.slice(0, MOST_TRIED).flatMap((source): [T, T][] => {
    const found = targets.findIndex((target) => fit(source, target));
    if (found < 0) return [];
    sources.splice(sources.indexOf(source), 1);
    return [[source, targets.splice(found, 1)[0]]];
  });
}

/** Settles the dates that both sides have in digits, and takes them out of the texts. */
function compareDates(source: Text, target: Text): Finding[] {
  const [lost, added] = [source, target].map(({ values, language }) =>
    values
      .filter(({ kind, text }) => kind === 'date' && runsOf(text).length === 3)
      .map((date) => ({ ...date, days: daysOf(date.text, language) })),
  );
  const copied = takePairs(lost, added, (one, other) => one.text === other.text);
  const kept = takePairs(lost, added, (one, other) => one.days.some((day) => other.days.includes(day)));
  const changed = takePairs(lost, added, () => true);
  [source, target].forEach((side, nth) => {
    const ranges = [...copied, ...kept, ...changed].map((pair) => pair[nth].range);
    side.text = blank(
      side.text,
      ranges.sort((a, b) => a[0] - b[0]),
    );
  });
  return [
    ...copied
      .filter(([one, other]) => new Set([...one.days, ...other.days]).size > 1)
      .map(([one, other]) =>
        at(
          one,
          other,
          `The date ${one.text} was copied, but its day and month may be read the other way round`,
        ),
      ),
    ...changed.map(([one, other]) => at(one, other, `The date ${one.text} has become ${other.text}`)),
  ];
}

/** Takes out of the texts what one says in several words and the other in one figure: 3割 and 30%. */
function settleFigures(own: Text, other: Text): void {
  for (const { range, digits } of findFigures(own.text, own.language).slice(0, MOST_TRIED)) {
    const pattern = new RegExp(String.raw`(?<!\d[.,:]?)0?${runsOf(digits).join('\\D0?')}(?![.,:]?\d)`);
    const found = pattern.exec(other.text);
    if (!found) continue;
    own.text = blank(own.text, [range]);
    other.text = blank(other.text, [[found.index, found.index + found[0].length]]);
  }
}

/** A range, a fraction or a phone number whose parts are all there, in another order. */
function compareOrder(source: Text, target: Text): Finding[] {
  const [before, after] = [source, target].map(({ values }) => values.filter(({ kind }) => kind !== 'date'));
  return takePairs(surplus(before, after), surplus(after, before), isReordered).map(([one, other]) =>
    at(one, other, `The value ${shown(one)} has become ${shown(other)}`),
  );
}

/** A minus that is sure on one side, where the other has no dash at all. */
function compareSigns(source: Text, target: Text, before: Numeral[], after: Numeral[]): Finding[] {
  const signed = ({ text }: Text, numerals: Numeral[], pattern: RegExp): Numeral[] =>
    numerals.filter(({ range: [start] }) => pattern.test(text.slice(Math.max(0, start - 3), start)));
  const [sure, possible] = [/(?:^|[^\d]\s|[(=[\p{sc=Hiragana}])[-−－]$/u, /[\p{Pd}−ー]\s?$/u];
  const lacking = (own: Numeral[], other: Text, numerals: Numeral[]): Numeral[] =>
    /minus|meno|moins|menos|минус|マイナス|negati|below|零下/i.test(other.text)
      ? []
      : surplus(own, signed(other, numerals, possible)).filter(({ key }) =>
          numerals.some((one) => one.key === key),
        );
  return [
    ...lacking(signed(source, before, sure), target, after).map(({ text, range }) => ({
      message: `The number -${text} has lost its minus`,
      sourceRange: range,
    })),
    ...lacking(signed(target, after, sure), source, before).map(({ text, range }) => ({
      message: `The number ${text} has gained a minus`,
      targetRange: range,
    })),
  ];
}

/** Whether the other side may say a number in another way: in words, as a month, as ² or ½, or not at all, as in 7:00. */
function isSaidOtherwise(numeral: Numeral, own: Text, { text, language }: Text): boolean {
  const {
    key,
    readings,
    otherValue,
    text: written,
    range: [, end],
  } = numeral;
  const isMonth = numbersMonth(own.text, end, own.language);
  const mayBeMonth = isMonth || !/\p{Lo}/u.test(own.text.charAt(end));
  // Of "1,000", words say the whole and not a part.
  const value = Number(readings.length === 1 && !isMonth && !/[.:]00$/.test(written) ? readings[0] : key);
  return (
    (value === 0 && /[:.]00$/.test(written)) ||
    maySpell(text, value, language) ||
    (otherValue !== undefined && maySpell(text, Number(otherValue), language)) ||
    (mayBeMonth && namesMonth(text, value, language)) ||
    runsOf((text.match(/\p{No}/gu) ?? []).join(' ').normalize('NFKC')).includes(key)
  );
}

function compareNumerals(source: Text, target: Text, mayRepeat: boolean): Finding[] {
  const [before, after] = [source, target].map(({ text, values, language, notation }) =>
    findNumerals(text, values, language, notation),
  );
  const findings = compareSigns(source, target, before, after);
  const isCopied = (one: Numeral, other: Numeral): boolean => one.text === other.text;
  const isAmbiguous = ({ readings }: Numeral): boolean => readings.length > 1;
  if (before.some(isAmbiguous) || after.some(isAmbiguous)) {
    for (const [one, other] of takePairs(
      before,
      after,
      (a, b) => isCopied(a, b) && (isAmbiguous(a) || isAmbiguous(b)),
    ))
      findings.push(
        at(one, other, `The number ${one.text} was copied, but its separator may mark thousands or decimals`),
      );
  }
  const [lost, added] = [surplus(before, after), surplus(after, before)];
  takePairs(lost, added, (one, other) => one.readings.some((value) => other.readings.includes(value)));
  takePairs(lost, added, (one, other) => one.otherValue === other.key || other.otherValue === one.key);
  takePairs(
    lost,
    added,
    (one, other) =>
      abbreviates(source.text, one, other.key, source.language) ||
      abbreviates(target.text, other, one.key, target.language),
  );
  const hasValue = ({ readings }: Numeral): boolean => readings.length === 1;
  for (const [one, other] of takePairs(
    lost,
    added,
    (a, b) => (hasValue(a) && hasValue(b) && digitsOf(a) === digitsOf(b)) || isReordered(a, b),
  )) {
    const message = isCopied(one, other)
      ? `The number ${one.text} was copied, but has another value in the translation's notation`
      : `The number ${one.text} has become ${other.text}`;
    findings.push(at(one, other, message));
  }

  const unspelt = (own: Numeral[], other: Text): Numeral[] => {
    const spelt = own.length > 0 ? findSpelt(other.text, other.language) : [];
    return surplus(own, spelt).flatMap(partsOf);
  };
  const [lostParts, addedParts] = [unspelt(lost, target), unspelt(added, source)];
  const [gone, come] = [surplus(lostParts, addedParts), surplus(addedParts, lostParts)];
  if (TWELVE_HOUR_CLOCK.test(`${source.text}\n${target.text}`))
    takePairs(gone, come, (one, other) => Math.abs(Number(one.key) - Number(other.key)) === 12);
  // A number that the source repeats may be said once, and the reverse, unless another has taken its place.
  const isChanged = gone.length > 0 && come.length > 0;
  const atFault = (parts: Numeral[], other: Text, numerals: Numeral[]): Numeral[] => {
    const keys = new Set(
      isChanged && !mayRepeat
        ? []
        : numerals.flatMap(partsOf).flatMap(({ key, otherValue }) => [key, otherValue]),
    );
    // A guess that it was spelt out does not hold against other digits in its place.
    const isSure = isChanged && !knowsNumberWords(other.language);
    const left = parts
      .filter(({ key }) => !keys.has(key))
      .slice(0, MOST_TRIED)
      .filter((part) => isSure || !isSaidOtherwise(part, other === source ? target : source, other));
    return [...new Map(left.map((part) => [part.range, part])).values()];
  };
  return [
    ...findings,
    ...describeChanges('number', atFault(gone, target, after), atFault(come, source, before)),
  ];
}

/** A number that the source writes in words is in the translation, in words or in digits. */
function lostWords(source: Text, target: Text): Finding[] {
  if (!knowsNumberWords(target.language)) return [];
  // "Two" and "zero" are often said in other ways, and larger numbers than these have scale words.
  const eraYears = findEraYears(source.text, source.language).map(({ range }) => range);
  const spelt = findSpelt(blank(source.text, eraYears), source.language).filter(
    ({ key }) => Number(key) > 2 && Number(key) < 1e6,
  );
  if (spelt.length === 0) return [];
  const numerals = findNumerals(target.text, target.values, target.language, target.notation);
  const keys = new Set([...numerals, ...numerals.flatMap(partsOf)].map(({ key }) => Number(key)));
  return spelt
    .filter(
      ({ key }) =>
        !keys.has(Number(key)) &&
        !keys.has(Number(key) + 12) &&
        !maySpell(target.text, Number(key), target.language),
    )
    .map((word) => ({
      message: `The number ${word.key} ("${shown(word)}") is missing`,
      sourceRange: word.range,
    }));
}

export const values: Check = (sides, { from, to, notation }) => {
  const source = readText(sides.source, from, notation?.source ?? notationOf(from));
  const target = readText(sides.target, to, notation?.target ?? notationOf(to));
  if (!HAS_DIGIT.test(source.text) && !HAS_DIGIT.test(target.text)) return lostWords(source, target);
  settleFigures(source, target);
  settleFigures(target, source);
  return [
    ...compareDates(source, target),
    ...compareOrder(source, target),
    ...compareNumerals(source, target, hasBranches(sides.source)),
    ...lostWords(source, target),
  ];
};
