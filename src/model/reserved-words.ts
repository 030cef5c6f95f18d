/** The target's words that no rule may bring in by itself. */
import { PAIRED, RESERVED, type ReservedWords } from '../search/reserved.ts';
import { CLOSERS, isPairedMark } from '../text/frame/paired-marks.ts';
import type { TextModelFields } from '../text/text-model.ts';
import { dropsMarks } from '../text/tokens/marks.ts';
import { FIRST_WORD, UNKNOWN, Vocabulary } from '../text/vocabulary.ts';
import { Spacing, type SpacingFields } from '../text/writing/spacing.ts';
import { type ModelBuffers, partOf } from './parts.ts';

/** Whether brackets, quotation marks and symbols are a model's to keep. Tokenised text names them in its own ways. */
export const framesMarks = (buffers: ModelBuffers): boolean =>
  [partOf(buffers, 'source'), partOf(buffers, 'target')].every(
    ({ settings }) => !settings.pretokenized && !dropsMarks(settings),
  );

/** Each opening mark's partner. Where guillemets point inwards, » touches the word after it. */
function closersIn(target: TextModelFields, words: Vocabulary): Map<number, number> {
  const spacing = new Spacing(target as SpacingFields);
  const pointsInwards = spacing.touch({ id: words.id('»'), text: '»' }, { id: UNKNOWN, text: 'a' }, false);
  const pairs = [...CLOSERS].filter(([open]) => !(pointsInwards ? '«‹`' : '»›`').includes(open));
  return new Map(pairs.map(([open, close]) => [words.id(open), words.id(close)]));
}

/** A model that was imported has none. */
export function reservedWords(buffers: ModelBuffers): ReservedWords | undefined {
  const target = partOf(buffers, 'target');
  if (target.settings.wholeLines) return undefined;
  const words = new Vocabulary(target);
  const kinds = new Uint8Array(words.size);
  const hasMarks = framesMarks(buffers);
  for (let id = FIRST_WORD; id < words.size; id++) {
    const first = String.fromCharCode(words.initial(id));
    if (target.placeholders?.[id]) kinds[id] = RESERVED;
    else if (/\p{L}/u.test(first)) continue;
    else if (/^[-−]?\p{Nd}/u.test(words.word(id))) kinds[id] = RESERVED;
    else if (hasMarks && (isPairedMark(words.word(id)) || first === '‘')) kinds[id] = PAIRED;
  }
  return { kinds, closers: hasMarks ? closersIn(target, words) : new Map<number, number>() };
}
