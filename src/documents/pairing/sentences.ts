/** Cuts text into the sentences that the aligner takes. */
import type { Sentence } from '../../align/sentences/index.ts';
import { oneLine } from '../../base/lines.ts';
import { LAYOUTS } from '../../text/frame/layout.ts';
import { breakStrength } from '../../text/tokens/breaks.ts';
import type { Tokenizer } from '../../text/tokens/token.ts';
import type { Passage } from './pairing.ts';
import { proseOf } from './passages.ts';

export interface PlacedSentence extends Passage, Sentence {
  /** No space parts it from the next, as in Japanese. */
  clings?: boolean;
}

const LINE_END = /\r{0,2}\n|\r/;
/** No margin is wider, in characters. */
const WIDEST_LINE = 132;
const MAY_END_INSIDE = /[\p{Sentence_Terminal}།༎]./u;
/** Before a stop, these may be an ordinal, a list's number or an abbreviation that the language's list lacks. */
const MAY_GO_ON = /^(?:\d{1,2}|[IVX]{1,4}|\p{Cased})$/u;

/** Each line is a sentence, and a blank one ends a paragraph. */
export function linesOf(text: string): PlacedSentence[] {
  const lines = text.split(LINE_END).map(oneLine);
  return lines.flatMap((line, at) => (line ? { text: line, line: at + 1, endsBlock: !lines[at + 1] } : []));
}

/** Each line is a paragraph, unless the text is wrapped at a margin. */
export function paragraphsOf(text: string): Passage[] {
  const lines = linesOf(text);
  const wraps = lines.map(
    (line, at) => !line.endsBlock && LAYOUTS.paragraph('\n', line.text, lines[at + 1].text) === 'wrap',
  );
  const cut = lines.filter((line, at) => wraps[at] && /[\p{L},、，]$/u.test(line.text));
  const long = lines.filter((line) => line.text.length > WIDEST_LINE);
  if (cut.length < lines.length / 4 || long.length > lines.length / 20) return lines;
  const paragraphs: Passage[][] = [];
  for (const [at, line] of lines.entries()) {
    if (at === 0 || !wraps[at - 1]) paragraphs.push([]);
    paragraphs[paragraphs.length - 1].push(line);
  }
  return paragraphs.map((own) => ({
    text: proseOf([own.map((line) => line.text).join('\n')]),
    line: own[0].line,
  }));
}

/** In doubt it does not cut, since two sentences pair as well as one. */
export function sentencesOf({ text, line }: Passage, tokenize: Tokenizer): PlacedSentence[] {
  const tokens = MAY_END_INSIDE.test(text) ? tokenize(text) : [];
  const sentences: PlacedSentence[] = [];
  let start = 0;
  for (let at = 1; at + 1 < tokens.length; at++) {
    if (breakStrength(tokens, at) < 2) continue;
    const [word, mark, next] = tokens.slice(at - 1, at + 2);
    // The quotation mark that follows a space opens the next sentence.
    const opens = word.end < mark.start && mark.end === next.start && /^["'«»“”‘’]$/.test(text[mark.start]);
    const [end, after] = opens ? [word.end, mark.start] : [mark.end, next.start];
    const clings = end === after;
    if (/^(?!\p{sc=Georgian})\p{Ll}/u.test(text[next.start]) || (clings && text[end - 1] < '\u3000'))
      continue;
    if (text[mark.start] === '.' && MAY_GO_ON.test(word.text)) continue;
    sentences.push({ text: text.slice(start, end), line, clings });
    start = after;
  }
  return [...sentences, { text: text.slice(start), line, endsBlock: true }];
}
