/** Passages that a document labels as another language. Labels are often wrong, so the model must find the words strange too. */
import { cutRanges, type Inline, joinText, mapCodes, mapText } from '../text/frame/inline.ts';
import type { Range } from '../text/tokens/token.ts';
import type { Translator } from '../translate/translator.ts';

const NAME = 'foreign passage';

export function looksForeign(passages: string[], translator: Partial<Pick<Translator, 'survey'>>): boolean {
  const words = (translator.survey?.(passages.join(' ')) ?? [])
    .flatMap((sentence) => sentence.words)
    .filter(({ kind }) => kind !== 'other');
  return 2 * words.filter(({ kind }) => kind === 'unknown').length > words.length;
}

/** The passages, which are in order, become codes that move as words do. */
export function setAside(source: Inline[], passages: string[]): Inline[] {
  let next = 0;
  return mapText(source, (text) => {
    const ranges: Range[] = [];
    for (let end = 0; next < passages.length && text.includes(passages[next], end); next++) {
      const start = text.indexOf(passages[next], end);
      ranges.push([start, (end = start + passages[next].length)]);
    }
    return cutRanges(text, ranges, (markup) => ({ role: 'word', markup, name: NAME }));
  });
}

export const putBack = (inlines: Inline[]): Inline[] =>
  joinText(mapCodes(inlines, (code) => (code.name === NAME ? code.markup : code)));
