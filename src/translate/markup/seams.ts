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

/** Whether a sign and the letters beside it are a formula, such as `x²` or `H₂O`, and not a word with a note. */
function isFormula(before: string, head: string, tail: string): boolean {
  if (head && tail) return true;
  // The unit of `2,5 m²` stays with its number.
  const isUnit = /\d\s$/.test(before.slice(0, before.length - head.length)) && /^\p{L}/u.test(head);
  return /^\d/.test(head + tail) || (!isUnit && /^(?:.|\p{Lu}.)$/u.test(head || tail.replace(/^..$/, '')));
}

/** Makes one code of each pair that holds a sign, and notes in `parts` what it stands for. */
function wrapSigns(source: Inline[], parts: Map<Inline, Inline[]>): Inline[] {
  const partners = pairTags(source.filter(isCode));
  const pending = source.toReversed();
  const wrapped: Inline[] = [];
  for (let open; (open = pending.pop()) !== undefined;) {
    const close = isCode(open) && open.role === 'open' ? partners.get(open) : undefined;
    const length = close ? pending.slice(-LONGEST_SIGN).reverse().indexOf(close) + 1 : 0;
    const pair = [open, ...pending.slice(pending.length - length).reverse()];
    const [before, after] = [textOf(wrapped.at(-1)), textOf(pending.at(-length - 1))];
    const near = before.slice(-CONTEXT);
    const isPlain = pair.every((inline) => !isCode(inline) || (!inline.fixed && inline.role !== 'wall'));
    if (
      !isCode(open) ||
      length === 0 ||
      !isPlain ||
      !isSign(open, near, pair.map(contentOf).join(''), after)
    ) {
      wrapped.push(open);
      continue;
    }
    pending.length -= length;
    const [head, tail] = [LAST_WORD.exec(near)?.[0] ?? '', FIRST_WORD.exec(after)?.[0] ?? ''];
    const formula = isFormula(near, head, tail);
    if (formula && head) wrapped[wrapped.length - 1] = before.slice(0, -head.length);
    if (formula && tail) pending[pending.length - 1] = after.slice(tail.length);
    if (wrapped.at(-1) === '') wrapped.pop();
    if (pending.at(-1) === '') pending.pop();
    const whole = formula ? [head, ...pair, tail].filter((inline) => inline !== '') : pair;
    const previous = wrapped.at(-1) ?? '';
    const isWord =
      formula || (isCode(previous) && previous.role === 'word') || (/ $/.test(near) && /^ /.test(after));
    const code: Code = { role: isWord ? 'word' : 'mark', markup: writeInlines(whole) };
    parts.set(code, whole);
    wrapped.push(code);
  }
  return wrapped;
}

/** A placeholder counts as a digit. */
const contentOf = (inline: Inline): string => (!isCode(inline) ? inline : inline.role === 'word' ? '0' : '');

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
