/** Rewrites a corpus as the search sees text: sentence by sentence, with at most one mark after a word. */
import { range } from '../base/lists.ts';
import { sequenceAt, sequenceCount, SequenceList, type Sequences } from '../base/sequences.ts';
import { findMarks } from '../text/tokens/marks.ts';
import { UNKNOWN, type Vocabulary } from '../text/vocabulary.ts';
import { type Ending, endingOf } from '../text/tokens/endings.ts';
import type { Mark, RestoreMapFields } from './fields.ts';

const MOST_MARKS = 10;
/** An n-gram cannot see from one end of a pair to the other, so these are never restored. */
const PAIRED = /[\p{Quotation_Mark}\p{Ps}\p{Pe}\p{Pi}\p{Pf}¿¡]/u;
const OPENERS: Partial<Record<Ending, string>> = { question: '¿', exclamation: '¡' };
/** Where more than this share of the corpus's sentences end in a mark, all output does. */
const ENDED_SHARE = 0.9;

type Learnt = Omit<RestoreMapFields, 'variants' | 'variantStarts'> & { sentences: Sequences };

export function learnMarks(lines: Sequences, vocabulary: Vocabulary, marksAreHidden: boolean): Learnt {
  const texts = range(vocabulary.size).map((id) => vocabulary.word(id));
  // An ellipsis is a pause, as it is when text is read.
  const endings = texts.map((text) => (text.length === 1 ? endingOf(text) : undefined));
  const question = vocabulary.size;
  const counts = new Int32Array(vocabulary.size);
  const sentences = new SequenceList();
  let sentence: number[] = [];
  let ended = 0;
  let continued = 0;
  const close = (ending?: Ending): void => {
    if (ending) ended++;
    if (ending === 'question') sentences.items.push(question);
    sentences.add(sentence);
    sentence = [];
  };

  for (let line = 0; line < sequenceCount(lines); line++) {
    const words = sequenceAt(lines, line);
    const isMark = marksAreHidden ? findMarks(Array.from(words, (word) => texts[word])) : [];
    const first = sentences.size;
    for (let at = 0; at < words.length;) {
      let mark = UNKNOWN;
      if (!isMark[at]) sentence.push(words[at++]);
      for (; isMark[at]; at++) {
        const word = words[at];
        if (PAIRED.test(texts[word])) counts[word]++;
        else if (mark === UNKNOWN || (endings[word] && !endings[mark])) mark = word;
      }
      if (mark === UNKNOWN || sentence.length === 0) continue;
      counts[mark]++;
      sentence.push(mark);
      if (endings[mark]) close(endings[mark]);
    }
    if (sentence.length > 0) close();
    continued += Math.max(0, sentences.size - first - 1);
  }

  const marks = range(vocabulary.size)
    .filter((id) => counts[id] > 0 && !PAIRED.test(texts[id]))
    .sort((a, b) => counts[b] - counts[a])
    .slice(0, MOST_MARKS)
    .map((id): Mark => {
      const ending = endings[id];
      const opener = vocabulary.id((ending && OPENERS[ending]) ?? '');
      return { id, ending, ...(2 * counts[opener] > counts[id] && { opener }) };
    });
  return {
    sentences: sentences.view(),
    marks,
    question,
    continuation: Math.log((continued + 1) / (sentences.size + 2)),
    endsBare: ended <= ENDED_SHARE * sentences.size,
  };
}
