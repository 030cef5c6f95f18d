/** Shares the translation of a sentence among the cues or the lines that its source had. */
import { sum } from '../../base/lists.ts';
import { LETTER_OR_DIGIT } from '../../text/characters.ts';
import { type Code, type Inline, isCode, joinText, pairTags } from '../../text/frame/inline.ts';
import { MAY_START_LINE } from '../../text/writing/rewrap.ts';

/** A place to cut: an offset in one of the inlines, and how many characters of text lie before it. */
interface Cut {
  index: number;
  offset: number;
  position: number;
  /** It follows a mark of punctuation. */
  isPause: boolean;
}

const PAUSE = /[\p{Terminal_Punctuation}…—][\p{Pe}\p{Pf}"']?$/u;
/** French sets these off with a space, which must not end a line. */
const CLINGS = /^[?!:;»]/;
/** How far from its place a cut goes to reach a pause, as a share of the shorter part. More if the source has one. */
const PULL = { plain: 0.3, pause: 0.8 };

const wordSegmenter = new Intl.Segmenter('en', { granularity: 'word' });

function cutsIn(inlines: Inline[]): { cuts: Cut[]; length: number } {
  const whole = inlines.map((inline) => (isCode(inline) ? '' : inline)).join('');
  const cuts: Cut[] = [];
  let passed = 0;
  inlines.forEach((text, index) => {
    if (isCode(text)) return;
    for (const { 0: run, index: start } of text.matchAll(/ |[^ ]{1,200}/g)) {
      const inside = /[^\0-\u0dff]/.test(run)
        ? Array.from(wordSegmenter.segment(run), (word) => word.index)
        : [];
      const offsets =
        run === ' ' ? [0] : inside.filter((at) => at > 0 && MAY_START_LINE.test(run.slice(at, at + 2)));
      for (const offset of offsets.map((at) => start + at)) {
        const position = passed + offset;
        const [before, after] = [
          whole.slice(Math.max(0, position - 2), position),
          whole.slice(position, position + 2).trim(),
        ];
        if (/[^\s«\p{Ps}]$/u.test(before) && after && !CLINGS.test(after))
          cuts.push({ index, offset, position, isPause: PAUSE.test(before) });
      }
    }
    passed += text.length;
  });
  // No part may be signs alone.
  const hasWord = (from: number, to?: number): boolean => LETTER_OR_DIGIT.test(whole.slice(from, to));
  const first = whole.search(LETTER_OR_DIGIT);
  const worded = cuts.filter(
    ({ position }, at) => position > first && hasWord(position, cuts.at(at + 1)?.position),
  );
  return { cuts: worded, length: whole.length };
}

/** One after each source but the last, near where that ends, while the words last. */
function chooseCuts(inlines: Inline[], sources: string[]): Cut[] {
  const { cuts, length } = cutsIn(inlines);
  const scale = length / sum(sources.map((source) => source.length + 1));
  const count = Math.min(cuts.length, sources.length - 1);
  let [ideal, next] = [0, 0];
  return sources.slice(0, count).map((source, nth) => {
    ideal += (source.length + 1) * scale;
    const pull =
      PULL[PAUSE.test(source) ? 'pause' : 'plain'] * scale * Math.min(source.length, sources[nth + 1].length);
    const cost = ({ position, isPause }: Cut): number => Math.abs(position - ideal) - (isPause ? pull : 0);
    let best = next;
    for (let at = next + 1; at <= cuts.length - count + nth && cuts[at - 1].position < ideal + pull; at++)
      if (cost(cuts[at]) < cost(cuts[best])) best = at;
    next = best + 1;
    return cuts[best];
  });
}

/** A part for each of `sources`, or fewer if the words run out. */
export function share(translation: Inline[], sources: string[]): Inline[][] {
  if (sources.length === 1) return [translation];
  const cuts = chooseCuts(translation, sources).reverse();
  const parts: Inline[][] = [[]];
  translation.forEach((inline, index) => {
    if (isCode(inline)) return void parts[parts.length - 1].push(inline);
    let from = 0;
    for (let cut = cuts.at(-1); cut?.index === index; cuts.pop(), cut = cuts.at(-1)) {
      parts[parts.length - 1].push(inline.slice(from, cut.offset));
      parts.push([]);
      from = cut.offset + Number(inline[cut.offset] === ' ');
    }
    parts[parts.length - 1].push(inline.slice(from));
  });
  return parts.map(joinText);
}

/** Ends each pair of tags that a cut runs through, and starts it again. */
export function balance(parts: Inline[][]): Inline[][] {
  const partners = pairTags(parts.flat().filter(isCode));
  const open: Code[] = [];
  return parts.map((part) => {
    const reopened = open.map((code) => ({ ...code }));
    for (const code of part.filter(isCode).filter((one) => partners.has(one))) {
      if (code.role === 'open') open.push(code);
      else open.pop();
    }
    return [...reopened, ...part, ...open.toReversed().flatMap((code) => partners.get(code) ?? [])];
  });
}
