import type { Range } from '../../src/text/tokens/token.ts';
import type { Phrase, Translation } from '../../src/translate/output/translation.ts';

/** A stretch of a translation, with the innermost phrase that wrote it. Spaces between phrases have none. */
export interface Run {
  text: string;
  range: Range;
  phrase?: Phrase;
  isPicked?: boolean;
}

/** The alternatives that the user has put in the place of phrases, by `pickKey`. */
export type Picks = ReadonlyMap<string, string>;

/** A pick holds for as long as its line is translated alike. */
export const pickKey = ({ source, text }: Translation, phrase: Phrase): string =>
  [source, text, phrase.sourceRange, phrase.targetRange].join('\n');

export const allPhrases = (phrases: Phrase[]): Phrase[] =>
  phrases.flatMap((phrase) => [phrase, ...allPhrases(phrase.children)]);

export function runsOf(translation: Translation, picks: Picks): Run[] {
  const runs: Run[] = [];
  let done = 0;
  const take = (end: number, phrase?: Phrase): void => {
    if (end <= done) return;
    runs.push({ text: translation.text.slice(done, end), range: [done, end], phrase });
    done = end;
  };
  const takeTrimmed = (end: number, phrase?: Phrase): void => {
    const text = translation.text.slice(done, end);
    take(end - text.trimStart().length);
    take(end - (text.length - text.trimEnd().length), phrase);
    take(end);
  };
  const walk = (phrases: Phrase[], end: number, parent?: Phrase): void => {
    for (const phrase of phrases.toSorted((a, b) => a.targetRange[0] - b.targetRange[0])) {
      const range = phrase.targetRange;
      takeTrimmed(range[0], parent);
      const text = picks.get(pickKey(translation, phrase));
      if (text === undefined) {
        walk(phrase.children, range[1], phrase);
      } else {
        runs.push({ text, range, phrase, isPicked: true });
        done = range[1];
      }
    }
    takeTrimmed(end, parent);
  };
  walk(translation.phrases, translation.text.length);
  return runs;
}

export const textOf = (runs: Run[]): string => runs.map(({ text }) => text).join('');

/** Choices come in their usual case, so one that opens a sentence takes the capital of what it replaces. */
export function fitCase(choice: string, { text }: Translation, phrase: Phrase): string {
  const opens = /(^|[.!?]\s)\P{L}*$/u.test(text.slice(0, phrase.targetRange[0]));
  return opens && /^\p{Lu}/u.test(phrase.target) ? choice.replace(/^./u, (one) => one.toUpperCase()) : choice;
}
