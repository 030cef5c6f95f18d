/** Markup written out in a string. The search is given the text between the tags, with a zone for each pair. */
import { type LineFrame, type LineTranslator, writeInlines } from '../../text/frame/inline.ts';
import { findKey, pastKey } from '../../text/frame/stored-keys.ts';
import type { Syntax } from '../../text/frame/syntax.ts';
import type { Range } from '../../text/tokens/token.ts';
import { joinTranslations } from '../output/join.ts';
import type { Translation } from '../output/translation.ts';
import { doublesApostrophes } from './apostrophes.ts';
import { hasChoice } from '../../text/frame/icu.ts';
import { placeMessage, translateMessage } from './message.ts';
import { holdsStyles } from './styles.ts';

/** Whether text has an end tag, a style, or ICU's choices or apostrophes. */
export const holdsMarkup = (text: string): boolean =>
  /<\/[A-Za-z\d][\w:.-]{0,40} ?>/.test(text) ||
  holdsStyles(text) ||
  hasChoice(text) ||
  doublesApostrophes([text], {});

export function translateMarkup(text: string, translator: LineTranslator): string {
  return writeInlines(translateMessage([text], translator).inlines);
}

/** What the search is given of a source: the source itself, unless that is text with markup. */
export function searchedLines<Source>(source: Source | string): ({ source: Source | string } & LineFrame)[] {
  if (typeof source !== 'string' || !holdsMarkup(source)) return [{ source }];
  const lines: ({ source: string } & LineFrame)[] = [];
  translateMarkup(source, {
    explain(line, options) {
      lines.push({ source: line, ...options });
      return { text: '', confidence: 0, words: [] };
    },
  });
  return lines;
}

/** Up to `count` translations of text with markup. The nth takes the nth that `list` gives for each of its lines. */
export function listWithMarkup(
  source: string,
  count: number,
  list: (line: string, frame: LineFrame) => Translation[],
  syntax?: Syntax,
  termsIn?: LineTranslator['termsIn'],
): Translation[] {
  const lists = new Map<string, Translation[]>();
  const distinct = new Map<string, Translation>();
  const hasRank = (rank: number): boolean => [...lists.values()].some(({ length }) => rank < length);
  for (let rank = 0; rank === 0 || (rank < count && hasRank(rank)); rank++) {
    const explain = (line: string, frame: LineFrame = {}): Translation => {
      const key = JSON.stringify([line, frame]);
      const translations = lists.get(key) ?? list(line, frame);
      lists.set(key, translations);
      return translations[Math.min(rank, translations.length - 1)];
    };
    const { inlines, lines } = placeMessage([source], { explain, termsIn }, syntax);
    const text = writeInlines(inlines);
    const [inSource, inTarget] = [source, text].map((side) => pastKey(syntax?.accelerator && findKey(side)));
    const parts = lines.map(({ line, frame, moveSource, moveTarget }) => ({
      translation: explain(line, frame),
      moveSource: (range: Range) => inSource(moveSource(range)),
      moveTarget: (range: Range) => inTarget(moveTarget(range)),
    }));
    if (!distinct.has(text)) distinct.set(text, joinTranslations(source, text, parts, rank === 0));
  }
  return [...distinct.values()];
}
