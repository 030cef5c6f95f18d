/** The parts of a text that a translation copies, and so may differ in an exact match. */
import { SPACED_LETTER } from '../../text/characters.ts';
import {
  type Code,
  cutCodes,
  cutRanges,
  type Inline,
  isCode,
  mapText,
  pairTags,
  tagCode,
  writeInlines,
} from '../../text/frame/inline.ts';
import { findPlaceholders, TAG, takesNextArgument } from '../../text/frame/placeholders.ts';
import { categoryOf } from '../../text/languages/plurals.ts';

const IS_TAG = new RegExp(`^${TAG}$`, 'v');
/** These write a character, and take nothing. */
const IS_ESCAPE = /^(?:%[%<>]|&.*;)$/;
/** Digits that no word or ending touches, with the marks between them. */
const VALUE = new RegExp(
  String.raw`(?<!${SPACED_LETTER.source}|\d[.,:\/\-–\u00a0\u202f])\d+(?:[.,:\/\-–\u00a0\u202f]\d+){0,9}(?![.,:\/'’\-–]?${SPACED_LETTER.source}|[\u00a0\u202f]\d)`,
  'gv',
);
/** What a translator is shown in place of a document's code. */
const OBJECT = /\ufffc/g;

/** No tag has this name. */
const VALUE_NAME = '#value';
const ROLES: Code['role'][] = ['word', 'open', 'close', 'unknown', 'wall'];

const placeholder = (markup: string): Code => ({ role: 'word', markup });
const isValue = ({ name }: Code): boolean => name === VALUE_NAME;
export const isTag = (inline: Inline): inline is Code => isCode(inline) && inline.role !== 'word';

/** Tags, placeholders and values become codes. */
export function cutSlots(text: string): Inline[] {
  const found = cutRanges(text, findPlaceholders(text), (markup) =>
    IS_TAG.test(markup) ? tagCode(markup) : placeholder(markup),
  );
  const partners = pairTags(found.filter(isCode));
  // `<file>` names an argument.
  for (const code of found.filter(isTag))
    if ((code.role === 'open' || code.role === 'close') && !partners.has(code)) code.role = 'word';
  const objects = mapText(found, (part) => cutCodes(part, OBJECT, placeholder));
  return mapText(objects, (part) =>
    cutCodes(part, VALUE, (markup) => ({ role: 'word', markup, name: VALUE_NAME })),
  );
}

/** The text with one sign for each kind of slot. A noncharacter leads it, which no text has. */
export function outlineOf(inlines: readonly Inline[]): string {
  const sign = (code: Code): string =>
    `\uffff${IS_ESCAPE.test(code.markup) ? code.markup : isValue(code) ? 0 : ROLES.indexOf(code.role) + 1}`;
  return inlines.map((inline) => (isCode(inline) ? sign(inline) : inline)).join('');
}

export function withoutTags(inlines: Inline[]): Inline[] {
  if (!inlines.some(isTag)) return inlines;
  const left = inlines.flatMap((inline) => (!isTag(inline) ? inline : inline.role === 'wall' ? ' ' : []));
  return cutSlots(writeInlines(left).replace(/ {2,}/g, ' ').trim());
}

const digitsOf = (value: string): string[] => value.match(/\d+/g) ?? [];
/** `1.000` and `2.5` are written alike, but their points mean different things. */
const shapeOf = (value: string): string =>
  value.replace(/\d+/g, (digits, at) => (at > 0 && digits.length === 3 ? 't' : '0'));

/** What a slot is known by in a translation, which may write a number with other marks. */
const nameOf = (code: Code): string => (isValue(code) ? digitsOf(code.markup).join(' ') : code.markup);

/** `written` is how the translation has the old value. The words around it must suit the new one too. */
function rewriteValue(old: string, fresh: string, written: string, to: string): string | undefined {
  if (shapeOf(old) !== shapeOf(fresh)) return undefined;
  if (shapeOf(old) === '0' && categoryOf(to, Number(old)) !== categoryOf(to, Number(fresh))) return undefined;
  const digits = digitsOf(fresh);
  return written.replace(/\d+/g, () => digits.shift() ?? '');
}

/**
 * A stored translation, with the slots of the asked text in place of its own source's. Nothing if one that
 * differs is not simply copied there. `stored` and `asked` have one outline.
 */
export function refill(
  target: Inline[],
  stored: Inline[],
  asked: Inline[],
  to: string,
): Inline[] | undefined {
  const [olds, news] = [stored.filter(isCode), asked.filter(isCode)];
  const places = target.filter(isCode);
  const [oldNames, placeNames] = [olds.map(nameOf), places.map(nameOf)];
  const filled = new Map<Inline, { slot: number; markup: string }>();
  for (const name of new Set(oldNames)) {
    const slots = [...olds.keys()].filter((slot) => oldNames[slot] === name);
    const own = places.filter((_, at) => placeNames[at] === name);
    const isSame = slots.every((slot) => news[slot].markup === olds[slot].markup);
    if (isSame && own.length !== slots.length) continue;
    // Only order tells like slots apart, and a translation need not keep the order of values.
    const isAmbiguous =
      new Set(slots.map((slot) => news[slot].markup)).size > 1 &&
      olds[slots[0]].role !== 'close' &&
      !takesNextArgument(name);
    if (own.length !== slots.length || isAmbiguous) return undefined;
    for (const [nth, slot] of slots.entries()) {
      const markup = isValue(olds[slot])
        ? rewriteValue(olds[slot].markup, news[slot].markup, own[nth].markup, to)
        : news[slot].markup;
      if (markup === undefined) return undefined;
      filled.set(own[nth], { slot, markup });
    }
  }
  const inTurn = places
    .flatMap((place) => filled.get(place) ?? [])
    .filter(({ markup }) => takesNextArgument(markup));
  if (inTurn.some(({ slot }, at) => at > 0 && slot < inTurn[at - 1].slot)) return undefined;
  return target.map((inline) =>
    isCode(inline) ? { ...inline, markup: filled.get(inline)?.markup ?? inline.markup } : inline,
  );
}
