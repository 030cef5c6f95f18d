/** Spanish ¿ and ¡, which no n-gram can match to the end of their sentence. */
import { LETTER_OR_DIGIT } from '../../characters.ts';
import { removeMark, type SetWord, type TypographyRule, Votes } from './typeset.ts';

/** By closing mark that the corpus mostly opens, the words that its opening mark stands before. */
export type OpeningMarks = Record<string, string[]>;

const OPENERS: Record<string, string> = { '?': '¿', '!': '¡' };
const SENTENCE_END = /^[\p{Sentence_Terminal}:]$/u;
const PAUSE = /^[,;–—…]$|^\.{3}$/;

export function learnOpeningMarks(targets: readonly string[]): OpeningMarks {
  const learnt: OpeningMarks = {};
  for (const [closer, opener] of Object.entries(OPENERS)) {
    const closed = targets.filter((line) => line.includes(closer));
    const opened = closed.filter((line) => line.includes(opener));
    if (2 * opened.length <= closed.length) continue;
    // After a pause, a word either opens the question or goes on with one.
    const votes = new Votes();
    for (const line of opened) {
      for (const [, mark, word] of line.matchAll(/([¿¡]|, )(\p{L}+)/gu))
        votes.add(word.toLowerCase(), mark === opener);
    }
    learnt[closer] = votes.won();
  }
  return learnt;
}

/** The first word of the sentence, quotation or bracket that the mark at `end` closes. */
function startOf(words: readonly SetWord[], end: number): number {
  let depth = 0;
  for (let at = end - 1; at >= 0; at--) {
    const { text, gap } = words[at];
    const isStraight = text === '"';
    const opens = isStraight ? at === 0 || gap !== '' : /^[\p{Ps}\p{Pi}]$/u.test(text);
    if (opens && depth-- === 0) return at + 1;
    if (!opens && (isStraight || /^[\p{Pe}\p{Pf}]$/u.test(text))) depth++;
    if (depth === 0 && SENTENCE_END.test(text)) return at + 1;
  }
  return 0;
}

/** Where the question starts: `Tom, ¿dónde estás?` */
function placeOf(clause: readonly SetWord[], opener: string, firstWords: ReadonlySet<string>): number {
  const first = clause.findIndex(({ text }) => !/^[\p{Pd}¿¡]$/u.test(text));
  const starts = clause.flatMap((_, at) =>
    at === first || PAUSE.test(clause[at - 1]?.text ?? '') ? at : [],
  );
  const chosen = starts.find((at) => at > first && clause[at].text === opener);
  if (chosen !== undefined) return chosen + 1;
  return clause[first - 1]?.text === opener
    ? first
    : (starts.find((at) => firstWords.has(clause[at].text.toLowerCase())) ?? first);
}

export function openingMarks(learnt: OpeningMarks): TypographyRule[] {
  return Object.entries(learnt).map(([closer, list]) => {
    const [opener, firstWords] = [OPENERS[closer], new Set(list)];
    return (words) => {
      const placed = new Set<SetWord>();
      words.forEach(({ text, isKept }, end) => {
        if (text !== closer || isKept || PAUSE.test(words[end - 1]?.text ?? '')) return;
        // It is part of a sign, such as !=
        if (words.at(end + 1)?.gap === '' && /^[\p{S}\p{L}]/u.test(words[end + 1].text)) return;
        const start = startOf(words, end);
        const clause = words.slice(start, end);
        if (!clause.some((word) => word.isKept || LETTER_OR_DIGIT.test(word.text))) return;
        const at = start + placeOf(clause, opener, firstWords);
        if (words[at - 1]?.text === opener) placed.add(words[at - 1]);
        else words[at].gap += opener;
      });
      words.forEach((word, at) => {
        if (word.text !== opener || word.isCopy || placed.has(word)) return;
        // What was put before a stray mark passes to the next word.
        const gap = word.gap + (words.at(at + 1)?.gap.trim() ?? '');
        removeMark(words, at, gap);
        if (at + 1 < words.length) words[at + 1].gap = gap;
      });
    };
  });
}
