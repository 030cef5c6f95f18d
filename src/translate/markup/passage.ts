/** Translates the lines of a passage and copies what lies between them, recording where everything went. */
import { LETTER_OR_DIGIT, UNSPACED } from '../../text/characters.ts';
import type { LineFrame, LineTranslator, LinkedWord } from '../../text/frame/inline.ts';
import type { Layout } from '../../text/frame/layout.ts';
import type { Range } from '../../text/tokens/token.ts';
import type { MoveRange } from '../output/join.ts';
import { cutLines, type Passage } from './lines.ts';
import { rewrap } from '../../text/writing/rewrap.ts';

/** Where a line that the translator was given lies in the source, and where its translation went. */
export interface PlacedLine {
  line: string;
  frame: LineFrame;
  moveSource: MoveRange;
  moveTarget: MoveRange;
}

export interface TranslatedPassage {
  text: string;
  /** A `copied` word surely stands for its source. */
  words: (LinkedWord & { copied?: boolean })[];
  /** Where the offsets went that lie outside the translated lines or at their ends. */
  pins: Map<number, number>;
  /** Where each kept or copied code unit went. */
  kept: Map<number, number>;
  lines: PlacedLine[];
  confidence?: number;
}

const IS_UNSPACED = new RegExp(UNSPACED, 'v');

/** Beside a wall, a source without spaces has none to copy. */
function spaceAt(wall: string | undefined, source: string, translation: string): string {
  const needsOne = LETTER_OR_DIGIT.test(translation) && !IS_UNSPACED.test(translation);
  return wall?.trim() && IS_UNSPACED.test(source) && needsOne ? ' ' : '';
}

export function translatePassage(
  passage: Passage,
  translator: LineTranslator,
  layout: Layout,
): TranslatedPassage {
  const { text } = passage;
  const out: TranslatedPassage = { text: '', words: [], pins: new Map(), kept: new Map(), lines: [] };
  let copiedTo = 0;
  const copyUpTo = (end: number): void => {
    const shift = out.text.length - copiedTo;
    for (let at = copiedTo; at < end; at++) {
      out.pins.set(at, at + shift);
      out.kept.set(at, at + shift);
      if (/\s/.test(text[at])) continue;
      out.words.push({ range: [at + shift, at + shift + 1], sourceRanges: [[at, at + 1]], copied: true });
    }
    out.pins.set(end, end + shift);
    out.text += text.slice(copiedTo, end);
  };

  let [weighted, length] = [0, 0];
  for (const {
    range: [start, end],
    text: line,
    origins,
    keep,
    zones,
    wraps,
  } of cutLines(passage, layout)) {
    const frame = { keep, zones };
    const translation = translator.explain(line, frame);
    if (!translation.text.trim()) continue;
    const wrapped = rewrap(translation.text, translation.words, wraps);
    copyUpTo(start);
    out.text += spaceAt(text[start - 1], line[0], wrapped.text[0]);
    const offset = out.text.length;
    const moveSource: MoveRange = ([from, to]) => [origins[from], origins[to - 1] + 1];
    const moveTarget: MoveRange = (range) => wrapped.move(range).map((at) => at + offset) as Range;
    out.lines.push({ line, frame, moveSource, moveTarget });
    const keptEnds = new Map(keep);
    for (const { range, sourceRanges } of wrapped.words) {
      const [from, to] = range.map((at) => at + offset);
      const word = wrapped.text.slice(...range);
      const kept = sourceRanges.find(([a, b]) => keptEnds.get(a) === b && line.slice(a, b) === word);
      if (kept)
        for (let unit = 0; unit < word.length; unit++) out.kept.set(origins[kept[0]] + unit, from + unit);
      const sources = sourceRanges.map(moveSource);
      out.words.push({ range: [from, to], sourceRanges: sources, copied: kept !== undefined });
    }
    out.text += wrapped.text + spaceAt(text[end], line.slice(-1), wrapped.text.slice(-1));
    copiedTo = end;
    weighted += translation.confidence * line.length;
    length += line.length;
  }
  copyUpTo(text.length);
  return length > 0 ? { ...out, confidence: weighted / length } : out;
}
