/** A program fills a placeholder in, so each must come out once, and take the same argument in the same way. */
import { type Directive, findDirectives } from '../text/frame/directives.ts';
import { findPlaceholders, takesNextArgument } from '../text/frame/placeholders.ts';
import type { Range } from '../text/tokens/token.ts';
import type { Check, Finding, Piece, Side } from './check.ts';
import { compareItems, distinct, type Item, shown, surplus } from './compare.ts';
import { areDateFormats, compareDateFormats } from './date-formats.ts';
import { hasBranches } from './sides.ts';

/** Its key has both its argument and its type. */
interface Placeholder extends Item {
  type: string;
  inTurn: boolean;
}

const IS_COUNT = /^%.*[diu>]$|^%L?[n\d]+$|^\{|^%\{|^\$/;

/** A translator may change a width, a precision or GCC's quotation marks, and the words in a Java choice. */
function typeOf(conversion: string): string {
  if (conversion.startsWith('{')) return conversion.replace(/(?<=,\s*choice).*/s, '').replace(/\s/g, '');
  return conversion
    .replace(/(?<=^%[^A-Za-z<]*)(?:[-+#'.\dq]|I(?=\d*[diu]))/g, '')
    .replace(/(?<=^%.*)i$/, 'd')
    .replace(/(?<=^%.*)X$/, 'x');
}

function fromDirective({ text, range, argument = '', conversion, inTurn }: Directive): Placeholder {
  const type = typeOf(conversion);
  return { key: `${argument} ${type}`, text, range, type, inTurn };
}

/** `<a href="%s">` holds one. */
function directivesIn({ kind, text, range }: Piece): Pick<Piece, 'text' | 'range'>[] {
  if (kind === 'directive') return /^(?:%[%<>]|\{[.…\s]+\})$/.test(text) ? [] : [{ text, range }];
  if (kind !== 'tag') return [];
  const offset = range[0] + 1;
  return findPlaceholders(text.slice(1))
    .map(([start, end]) => ({
      text: text.slice(start + 1, end + 1),
      range: [offset + start, offset + end] as Range,
    }))
    .filter((found) => /^[%{]/.test(found.text));
}

/** Where no grammar is named, what is valid for printf is read so, and anything else must stay as it is. */
function guessed(side: Side): Placeholder[] {
  const found = side.pieces.flatMap(directivesIn);
  const asPrintf = (text: string): Directive[] => findDirectives(text, { formats: ['objc'] });
  const isPrintf = found.map(({ text }) => asPrintf(text).at(0)?.text === text);
  const printf = asPrintf(found.flatMap(({ text }, at) => (isPrintf[at] ? text : [])).join('\n')).reverse();
  let turn = 0;
  return found.map(({ text, range }, at) => {
    const directive = isPrintf[at] ? printf.pop() : undefined;
    if (directive) return fromDirective({ ...directive, range });
    const inTurn = text.startsWith('{') && takesNextArgument(text);
    const key = (inTurn ? `{${turn++}${text.slice(1)}` : text)
      .replace(/\s/g, '')
      .replace(/^\$(\w+)$/, '$${$1}');
    return { key, text, range, type: text, inTurn };
  });
}

function declared(side: Side): Placeholder[] {
  // GCC's marks are quotes, which a translator may write in another way.
  const matters = ({ kind, text }: Directive): boolean =>
    kind === 'argument' || (kind === 'constant' && /[a-z]$/.test(text));
  return side.directives.filter(matters).map(fromDirective);
}

/** The arguments of an ICU message, and the count that `#` stands for. */
function choiceArguments({ pieces }: Side): Item[] {
  const items = pieces.flatMap(({ kind, text, range }) => {
    const names = kind === 'choice' ? text.matchAll(/^#$|\{\s*([^\s{},]+)\s*(?:,\s*(\w+)|\})/g) : [];
    return Array.from(names, ([all, name, type]) => {
      const key = name ? `{${name}${type ? `, ${type}` : ''}}` : all;
      return { key, text: key, range };
    });
  });
  return distinct(items);
}

function compare(source: Placeholder[], target: Placeholder[], mayOmitCount: boolean): Finding[] {
  const [lost, added] = [surplus(source, target), surplus(target, source)];
  const isCountOmitted =
    mayOmitCount && added.length === 0 && lost.length === 1 && IS_COUNT.test(lost[0].text);
  const isMixed = (all: Placeholder[]): boolean =>
    all.some(({ inTurn }) => inTurn) && all.some(({ text }) => /^%\d+\$/.test(text));
  if (isMixed(target) && !isMixed(source))
    return [{ message: 'Some placeholders are numbered and some are not', targetRange: target[0].range }];
  if (lost.length + added.length === 0 || isCountOmitted) return [];
  if (!target.some(({ inTurn }) => inTurn)) return compareItems('placeholder', source, target);

  // One that is lost or added moves all after it to other arguments, so they are compared by type alone.
  const [before, after] = [source, target].map((all) =>
    all.map((one) => (one.inTurn || /^%\d+\$/.test(one.text) ? { ...one, key: one.type } : one)),
  );
  const findings = compareItems('placeholder', before, after);
  if (findings.length > 0) return findings;
  const list = (all: Placeholder[]): string => shown({ text: all.map(({ text }) => text).join(' ') });
  const message = `The placeholders come as ${list(target)}, but are filled in as ${list(source)}. Keep their order, or number them`;
  return [{ message, sourceRange: lost[0].range, targetRange: added[0].range }];
}

function strays(source: Side, target: Side): Finding[] {
  const [before, after] = [source, target].map(({ directives }) =>
    directives.filter(({ kind }) => kind === 'stray'),
  );
  return after.slice(before.length).map(({ text, range, format }) => ({
    message: `A lone ${text} makes the ${format} format invalid`,
    targetRange: range,
  }));
}

export const placeholders: Check = ({ source, target }, { syntax, plural }) => {
  const mayOmitCount = plural?.mayOmitCount ?? false;
  if (hasBranches(source))
    return compareItems('placeholder', choiceArguments(source), choiceArguments(target));
  if (syntax?.formats?.length)
    return [...compare(declared(source), declared(target), mayOmitCount), ...strays(source, target)];
  const [before, after] = [guessed(source), guessed(target)];
  return areDateFormats(before, after)
    ? compareDateFormats(before, after)
    : compare(before, after, mayOmitCount);
};
