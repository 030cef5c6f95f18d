/** A tag inside a word may only style it, as in `<b>R</b>ed`. But `10<sup>3</sup>` is not 103. */
import { SPACED_LETTER } from '../../text/characters.ts';
import { type Code, type Inline, isCode, pairTags, writeInlines } from '../../text/frame/inline.ts';

const LETTER = SPACED_LETTER.source;
/** As HTML has them, and as XLIFF files name them. */
const RAISED_OR_LOWERED = /^<su[bp][\s>]|(?:&lt;|"x-(?:html-)?)su[bp]\b|(?:super|sub)script/i;
/** The contents of an exponent, an index or a note's sign: `3`, `n+1`, `st`, `[a]`, `1, 2`. */
const SIGN = /^(?!.*\p{L}{4}).{1,20}$/u;
/** The most inlines in a pair that holds one. */
const LONGEST_SIGN = 20;
/** How much of the text beside a pair is looked at. */
const CONTEXT = 60;
const WORD = String.raw`(?:${LETTER}|(?<=\d)[.,](?=\d))*`;
const [FIRST_WORD, LAST_WORD] = [new RegExp(`^${WORD}`, 'v'), new RegExp(`${WORD}$`, 'v')];
/** Two characters that touch, but are not of one word. */
const TWO_WORDS = new RegExp(String.raw`^(?:\p{N}${LETTER}|${LETTER}\p{N}|\p{Ll}\p{Lu})$`, 'v');
const TWO_LETTERS = new RegExp(`^${LETTER}{2}$`, 'v');

const textOf = (inline: Inline = ''): string => (isCode(inline) ? '' : inline);

/** Whether a pair holds a sign that belongs to the text beside it. */
function isSign(open: Code, before: string, contents: string, after: string): boolean {
  if (!SIGN.test(contents)) return false;
  if (RAISED_OR_LOWERED.test(open.markup)) return true;
  const edges = [before.slice(-1) + contents[0], contents.slice(-1) + after.slice(0, 1)];
  const followsStop = /\p{L}[.,;!?]$/u.test(before) && /^\d+$/.test(contents);
  return followsStop || edges.some((edge) => TWO_WORDS.test(edge) && /\p{N}/u.test(edge));
}

/** Whether a sign and the letters that touch it are a formula, such as `x²` or `H₂O`, and not a word with a note. */
function isFormula(head: string, tail: string, before: string): boolean {
  if ((head && tail) || /^\d/.test(head + tail)) return true;
  if (tail) return tail.length === 1;
  // The unit of `2,5 m²` stays with its number.
  return /^(?:.|\p{Lu}.)$/u.test(head) && !/\d\s$/.test(before.slice(0, -head.length));
}

/** The role of a sign that is no formula. */
function roleOfSign(previous: Inline = '', after: string): Code['role'] {
  if (isCode(previous)) return previous.role === 'word' ? 'word' : 'mark';
  if (!/^\s/.test(after) || previous.slice(-1).trim()) return 'mark';
  // It stands between spaces: as a word, or as the number of a verse.
  return /[^\s\p{Sentence_Terminal}]\s+$/u.test(previous.slice(-CONTEXT)) ? 'word' : 'wall';
}

/** A placeholder counts as a digit. */
const contentOf = (inline: Inline): string => (!isCode(inline) ? inline : inline.role === 'word' ? '0' : '');
const isLoose = (inline: Inline): boolean => !isCode(inline) || (!inline.fixed && inline.role !== 'wall');

/** Makes one code of each pair that holds a sign, and notes in `parts` what it stands for. */
function wrapSigns(source: Inline[], parts: Map<Inline, Inline[]>): Inline[] {
  const partners = pairTags(source.filter(isCode));
  const inlines = [...source];
  /** The short pair that starts at an index, with its contents. */
  const pairAt = (at: number, open: Code): Inline[] => {
    const ahead = inlines.slice(at, at + LONGEST_SIGN);
    return ahead.slice(0, ahead.indexOf(partners.get(open) ?? open) + 1);
  };
  const wrapped: Inline[] = [];
  for (let at = 0; at < inlines.length; at++) {
    const open = inlines[at];
    const pair = isCode(open) ? pairAt(at, open) : [];
    const [before, after] = [textOf(wrapped.at(-1)), textOf(inlines.at(at + pair.length))];
    const near = before.slice(-CONTEXT);
    const contents = pair.length > 2 && pair.every(isLoose) ? pair.map(contentOf).join('') : '';
    if (!isCode(open) || !isSign(open, near, contents, after)) {
      if (open !== '') wrapped.push(open);
      continue;
    }
    at += pair.length - 1;
    const [head, tail] = [LAST_WORD.exec(near)?.[0] ?? '', FIRST_WORD.exec(after)?.[0] ?? ''];
    let [role, whole] = [roleOfSign(wrapped.at(-1), after), pair];
    if (isFormula(head, tail, near)) {
      [role, whole] = ['word', [head, ...pair, tail].filter(Boolean)];
      if (head) wrapped.splice(-1, 1, ...[before.slice(0, -head.length)].filter(Boolean));
      if (tail) inlines[at + 1] = after.slice(tail.length);
    }
    const code: Code = { role, markup: writeInlines(whole) };
    parts.set(code, whole);
    wrapped.push(code);
  }
  return wrapped;
}

/** Puts an empty wall wherever only tags part two words: `<b>Name</b><i>Surname</i>`. */
function wallSeams(source: Inline[], parts: Map<Inline, Inline[]>): Inline[] {
  const partners = pairTags(source.filter(isCode));
  const isRaised = (tag: Code): boolean =>
    RAISED_OR_LOWERED.test(((tag.role === 'close' && partners.get(tag)) || tag).markup);
  const walled: Inline[] = [];
  let [last, tags] = ['', [] as Code[]];
  for (const inline of source) {
    if (isCode(inline) && partners.has(inline)) tags.push(inline);
    else {
      const edge = last + textOf(inline).slice(0, 1);
      if (tags.length > 0 && TWO_LETTERS.test(edge) && (TWO_WORDS.test(edge) || tags.some(isRaised))) {
        const wall: Code = { role: 'wall', markup: '' };
        parts.set(wall, []);
        const opened = tags.length - 1 - tags.findLastIndex(({ role }) => role === 'close');
        walled.splice(walled.length - opened, 0, wall);
      }
      [last, tags] = [textOf(inline).slice(-1), []];
    }
    walled.push(inline);
  }
  return walled;
}

/** A segment in which no two elements' contents run together, and the way to give a translation its codes back. */
export function protectSeams(source: Inline[]): {
  inlines: Inline[];
  restore(translation: Inline[]): Inline[];
} {
  const parts = new Map<Inline, Inline[]>();
  const hasPair = source.some((inline) => isCode(inline) && inline.role === 'close');
  return {
    inlines: hasPair ? wallSeams(wrapSigns(source, parts), parts) : source,
    restore: (translation) => translation.flatMap((inline) => parts.get(inline) ?? inline),
  };
}
