/** Markup written out in a string. The search keeps each tag, but knows nothing of pairs, so it is given the text between. */
import { type LineTranslator, writeInlines } from '../../text/frame/inline.ts';
import type { Range } from '../../text/tokens/token.ts';
import { joinTranslations } from '../output/join.ts';
import type { Translation } from '../output/translation.ts';
import { hasChoice } from './icu.ts';
import { placeMessage, translateMessage } from './message.ts';

/** Whether text has an end tag or an ICU choice. */
export const holdsMarkup = (text: string): boolean =>
  /<\/[A-Za-z][\w:.-]{0,40} ?>/.test(text) || hasChoice(text);

export function translateMarkup(text: string, translator: LineTranslator): string {
  return writeInlines(translateMessage([text], translator).inlines);
}

/** What the search is given of a source: the source itself, unless that is text with markup. */
export function searchedLines<Source>(
  source: Source | string,
): { source: Source | string; keep?: Range[] }[] {
  if (typeof source !== 'string' || !holdsMarkup(source)) return [{ source }];
  const lines: { source: string; keep?: Range[] }[] = [];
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
  list: (line: string, keep: Range[]) => Translation[],
): Translation[] {
  const lists = new Map<string, Translation[]>();
  const distinct = new Map<string, Translation>();
  const hasRank = (rank: number): boolean => [...lists.values()].some(({ length }) => rank < length);
  for (let rank = 0; rank === 0 || (rank < count && hasRank(rank)); rank++) {
    const explain = (line: string, { keep = [] }: { keep?: Range[] } = {}): Translation => {
      const translations = lists.get(line) ?? list(line, keep);
      lists.set(line, translations);
      return translations[Math.min(rank, translations.length - 1)];
    };
    const { inlines, lines } = placeMessage([source], { explain });
    const text = writeInlines(inlines);
    const parts = lines.map((placed) => ({ ...placed, translation: explain(placed.line) }));
    if (!distinct.has(text)) distinct.set(text, joinTranslations(source, text, parts, rank === 0));
  }
  return [...distinct.values()];
}
