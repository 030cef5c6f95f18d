/** What SubRip and WebVTT share. A segment is a sentence, which may run over several lines and cues. */
import { type Inline, isCode, joinText, mapText, writeInlines } from '../../text/frame/inline.ts';
import { NO_SPACE_BETWEEN } from '../../text/characters.ts';
import { applyEdits, type Edit, type Extraction, hasLetters, type Merge } from '../text-format.ts';
import { type CueSyntax, type Line, linesOf } from './lines.ts';
import { type Cue, LEADING_DOTS, type Sentence, sentencesOf, TRAILING_DOTS } from './sentences.ts';
import { balance, share } from './share.ts';

export const TIMES = /^[ \t]*-?\d+[:.,][\d:.,]{1,20}[ \t]{0,9}-->.*/gm;
const MOST_LABELS_NAMED = 8;

/** Some files put a colon before the milliseconds too. */
function secondsOf(time = ''): number {
  const [, clock = '', fraction = ''] = /([\d:]+?)(?:(?:[.,]|:(?=\d{3}))(\d+))?(?![\d:.,])/.exec(time) ?? [];
  return clock.split(':').reduce((total, part) => 60 * total + Number(part), 0) + Number(`0.${fraction}`);
}

function cuesOf(text: string, syntax: CueSyntax): Cue[] {
  const times = [...text.matchAll(TIMES)];
  const spans = times.map(({ 0: line, index }, at) => {
    const start = index + line.length;
    return { start, end: start + syntax.lengthOf(text.slice(start, times[at + 1]?.index)) };
  });
  const hasLowerCase = spans.some(({ start, end }) =>
    /\p{Ll}/u.test(text.slice(start, end).replace(syntax.code, '')),
  );
  return spans.map((span, at) => {
    const [from, to] = times[at][0].split('-->').map((time) => secondsOf(time.slice(0, 40)));
    return { from, to, lines: linesOf(text, span, syntax, hasLowerCase) };
  });
}

/** Dots that only say that the sentence goes on in another cue stay where they are. */
function withoutDots(line: Line, dots: RegExp, side: 0 | -1): Line {
  const edge = line.source.at(side) ?? '';
  const words = isCode(edge) ? '' : edge.replace(dots, '');
  if (isCode(edge) || !words) return line;
  const length = edge.length - words.length;
  const span = side === 0 ? { start: line.start + length } : { end: line.end - length };
  return { ...line, ...span, source: line.source.with(side, words), text: line.text.replace(dots, '') };
}

function withoutSeams(sentence: Sentence, text: string): Line[][] {
  return sentence.map(({ lines: [...lines] }, at) => {
    const last = lines.length - 1;
    // Dots that are written as an entity have another length in the file.
    if (at > 0 && LEADING_DOTS.test(text.slice(lines[0].start, lines[0].end)))
      lines[0] = withoutDots(lines[0], LEADING_DOTS, 0);
    if (at < sentence.length - 1 && TRAILING_DOTS.test(text.slice(lines[last].start, lines[last].end)))
      lines[last] = withoutDots(lines[last], TRAILING_DOTS, -1);
    return lines;
  });
}

const joinLines = (lines: Line[]): Inline[] =>
  joinText(
    lines.flatMap(({ source, text }, at) =>
      at === 0 || NO_SPACE_BETWEEN.test(lines[at - 1].text.slice(-1) + text[0]) ? source : [' ', ...source],
    ),
  );

/** With too few words, a cue has fewer lines, and the last words stay on the screen through the cues that are left. */
function fill(text: string, cues: Line[][], translation: Inline[], syntax: CueSyntax): Edit[] {
  const textsOf = (lines: Line[]): string[] => lines.map((line) => line.text);
  const oneLine = joinText(mapText(joinText(translation), (part) => part.replace(/[ \t\r\n]+/g, ' ')));
  const shares = balance(
    share(
      oneLine,
      cues.map((lines) => textsOf(lines).join(' ')),
    ),
  );
  return cues.flatMap((lines, nth) => {
    const parts = share(shares[Math.min(nth, shares.length - 1)], textsOf(lines));
    const isStyledApart = lines.some(
      ({ start }, at) => at > 0 && text.slice(lines[at - 1].end, start).includes('</'),
    );
    return (isStyledApart ? balance(parts) : parts).map((part, at) => ({
      start: lines[at].start,
      end: lines[at === parts.length - 1 ? lines.length - 1 : at].end,
      text: writeInlines(part, (words) => syntax.escape(words)),
    }));
  });
}

export function readCues(text: string, { add, note }: Extraction, syntax: CueSyntax): Merge {
  const all = cuesOf(text, syntax);
  const labels = [...new Set(all.flatMap(({ lines }) => lines.flatMap(({ label }) => label ?? [])))];
  if (labels.length > 0) {
    const more = labels.length > MOST_LABELS_NAMED ? ', and more' : '';
    note(`speakers' labels stay as they are: ${labels.slice(0, MOST_LABELS_NAMED).join(', ')}${more}`);
  }
  const places = sentencesOf(all).flatMap((sentence) => {
    const cues = withoutSeams(sentence, text);
    const source = joinLines(cues.flat());
    if (!hasLetters(source)) return [];
    return {
      cues,
      segment: add(cues[0][0].start, { source, syntax: { layout: 'flowing' }, time: sentence[0].from }),
    };
  });
  return (translationOf) =>
    applyEdits(
      text,
      places.flatMap(({ cues, segment }) => {
        const translation = translationOf(segment);
        const written = writeInlines(translation?.inlines ?? []);
        // An empty line would end its cue.
        const isNew = translation && written.trim() && written !== writeInlines(segment.source);
        return isNew ? fill(text, cues, translation.inlines, syntax) : [];
      }),
    );
}
