/** Cuts text into the sentences that the aligner takes. */
import type { Sentence } from '../../align/sentences/index.ts';
import { oneLine } from '../../base/lines.ts';
import { LAYOUTS } from '../../text/frame/layout.ts';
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
/**
 * A sentence's last marks, and the space after them. Languages disagree on which way quotation marks turn, so any
 * that touches the stop closes. Chinese and Japanese need no space.
 */
const END =
  /(?:[。！？][\p{Pe}\p{Pf}]{0,8}(?![。！？\p{Pe}\p{Pf}])|[\p{Sentence_Terminal}།༎](?:[\p{Pe}\p{Pi}\p{Pf}"']|\s»(?=\s)){0,8}(?=\s))(\s*)/gu;
const GOES_ON = /^(?:(?!\p{sc=Georgian})\p{Ll}|\p{Terminal_Punctuation})/u;
/** Round a stop: an ordinal, a list's number, or an abbreviation that the language's list lacks. */
const SHORTENED = /(?<![\p{L}\p{N}.,])(?:(?:\d{1,2}|[IVX]{1,4}|\p{Cased})\.\s|\p{Cased}{2,3}\.\s\d)/gu;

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

/** In doubt it does not cut, since two sentences pair as well as one. The tokeniser knows the abbreviations. */
export function sentencesOf({ text, line }: Passage, tokenize: Tokenizer): PlacedSentence[] {
  const words = /\.\s/.test(text) ? tokenize(text) : [];
  const shortened = new Set([
    ...words
      .filter((word) => word.text.length > 1)
      .map(({ end }) => end - 1)
      .filter((at) => /\p{L}/u.test(text.charAt(at - 1))),
    ...Array.from(text.matchAll(SHORTENED), ({ 0: match, index }) => index + match.indexOf('.')),
  ]);
  const sentences: PlacedSentence[] = [];
  let start = 0;
  for (const { 0: marks, 1: space, index } of text.matchAll(END)) {
    const next = text.slice(index + marks.length, index + marks.length + 2);
    const isQuoted = marks.length > 1 && !space && /^[とっ]/.test(next);
    if (!next || GOES_ON.test(next) || isQuoted || (marks.startsWith('.') && shortened.has(index))) continue;
    sentences.push({ text: text.slice(start, index + marks.length - space.length), line, clings: !space });
    start = index + marks.length;
  }
  return [...sentences, { text: text.slice(start), line, endsBlock: true }];
}
