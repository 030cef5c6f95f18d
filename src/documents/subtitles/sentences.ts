/** Which lines of subtitles make up one sentence. */
import { isCode, pairTags } from '../../text/frame/inline.ts';
import type { Line } from './lines.ts';

export interface Cue {
  /** In seconds. */
  from: number;
  to: number;
  lines: Line[];
}

/** A sentence's lines, cue by cue. */
export type Sentence = Cue[];

const ENDS = /(?:[\p{Sentence_Terminal}…:：\])）】—]|--)[\p{Pe}\p{Pf}"']{0,4}$/u;
const PAUSES = /[,，、،;]$/;
const STARTS_ASIDE = /^[[(（【]/;
const STARTS_LOWER = /^[\p{Pi}"']?\p{Ll}/u;
export const LEADING_DOTS = /^(?:\.{2,3}|…) ?/;
export const TRAILING_DOTS = / ?(?:\.{3}|…)$/;

/** In seconds. A capital is less likely to go on with a sentence, and so must follow sooner. */
const LONGEST_GAP = { lower: 3, other: 1 };
const MOST_OVERLAP = 0.5;
/** Captions without punctuation would otherwise be one sentence. */
const MOST_CUES = 6;

/** Times within a cue, and tags that it never ends, must stay in it. */
function isBound({ source }: Line): boolean {
  const codes = source.filter(isCode);
  const partners = pairTags(codes);
  return codes.some((code) => code.fixed === true || (code.role !== 'mark' && !partners.has(code)));
}

const hasLower = ({ text }: Line): boolean => /\p{Ll}/u.test(text);
const mayGoOn = (line: Line, next: Line): boolean =>
  !line.closes && !next.opens && line.style === next.style && !STARTS_ASIDE.test(next.text);

/** What the whole file shows of its habits decides the doubtful cases. */
function cueJoiner(cues: Cue[]): (cue: Cue, next: Cue) => boolean {
  const ends = cues.flatMap(({ lines }) => lines.slice(-1));
  const isPunctuated = 3 * ends.filter(({ text }) => ENDS.test(text)).length >= ends.length;
  const words = new Set(
    cues.flatMap(({ lines }) => lines.flatMap(({ text }) => text.match(/\p{L}+/gu) ?? [])),
  );
  return (cue, nextCue) => {
    const [line, next] = [cue.lines[cue.lines.length - 1], nextCue.lines[0]];
    const gap = nextCue.from - cue.to;
    if (!mayGoOn(line, next) || gap > LONGEST_GAP.lower || gap < -MOST_OVERLAP) return false;
    if (cue.lines.some(isBound) || nextCue.lines.some(isBound)) return false;
    const isLower = STARTS_LOWER.test(next.text.replace(LEADING_DOTS, ''));
    if (TRAILING_DOTS.test(line.text)) return isLower || LEADING_DOTS.test(next.text);
    if (ENDS.test(line.text)) return false;
    if (isLower || PAUSES.test(line.text)) return true;
    // A sign or a title has no full stop either, but the word after it has a capital that it lacks elsewhere.
    const [word = ''] = /^\p{Lu}\p{Ll}+/u.exec(next.text) ?? [];
    return (
      isPunctuated &&
      gap <= LONGEST_GAP.other &&
      hasLower(line) === hasLower(next) &&
      !words.has(word.toLowerCase())
    );
  };
}

export function sentencesOf(cues: Cue[]): Sentence[] {
  const goesOn = cueJoiner(cues);
  const sentences: Sentence[] = [];
  cues.forEach((cue, nth) => {
    cue.lines.forEach((line, at) => {
      const sentence = sentences.at(-1) ?? [];
      const before = cue.lines[at - 1];
      if (at > 0 && mayGoOn(before, line) && !ENDS.test(before.text))
        sentence[sentence.length - 1].lines.push(line);
      else if (
        at === 0 &&
        cues[nth - 1]?.lines.length &&
        sentence.length < MOST_CUES &&
        goesOn(cues[nth - 1], cue)
      )
        sentence.push({ ...cue, lines: [line] });
      else sentences.push([{ ...cue, lines: [line] }]);
    });
  });
  return sentences;
}
