/** One language of a document, as the sentence aligner sees it. */
import { FloatList } from '../../base/lists.ts';
import { SequenceList, type Sequences } from '../../base/sequences.ts';
import { INVISIBLE, UNSPACED } from '../../text/characters.ts';
import { withDigits } from '../../text/tokens/digits.ts';

export interface Sentence {
  text: string;
  /** It is the last of a paragraph, a heading, a cell or the like. */
  endsBlock?: boolean;
}

/** How a sentence ends. A block that ends with no mark, as a heading does, is a label. */
export const ENDINGS = ['open', 'pause', 'stop', 'question', 'label', 'block'] as const;
export type Ending = (typeof ENDINGS)[number];

export interface Side {
  count: number;
  /** Of each sentence. Both languages share their ids, so a name or a number has the same in each. */
  words: Sequences;
  /** The characters before the middle of each word, and before each sentence. Spaces do not count. */
  places: Float64Array;
  offsets: Float64Array;
  /** Indices into `ENDINGS`. */
  endings: Uint8Array;
}

/** A source and its translation. */
export type Bitext = readonly [Side, Side];

/** Further words add little to what these say, and cost in proportion to their square. */
const MOST_WORDS = 200;
/** So few that inflected forms, and related words of two languages, often have one stem. */
const STEM_LETTERS = 4;
const LETTER = String.raw`[[\p{L}\p{M}]--${UNSPACED}]`;
/** Without a dictionary, a Han character or a few letters of another unspaced script stand for a word. */
const WORD = new RegExp(
  String.raw`\p{Nd}+|\p{sc=Han}|[\p{sc=Katakana}ー]+|\p{sc=Hiragana}{1,3}|(?:${UNSPACED}\p{M}*){1,2}|${LETTER}+|\S`,
  'gv',
);
const UNSEEN = new RegExp(INVISIBLE, 'gv');
const CLOSING = /[\p{Pe}\p{Pf}\p{Pi}"'\s]/u;

/** Spellings that related words have in different languages are made one. */
function plainSpelling(word: string): string {
  if (/^\p{Nd}/u.test(word)) return withDigits(word, '0');
  if (/^[\p{Quotation_Mark}<>]$/u.test(word)) return word === "'" || word === '’' ? "'" : '"';
  if (/^\p{Pd}$/u.test(word)) return '-';
  return word
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f\u064b-\u0652\u0591-\u05c7]/g, '')
    .replaceAll('ph', 'f')
    .replace(/[kzq]/g, 'c')
    .replace(/[yj]/g, 'i')
    .replace(/([a-z])\1/g, '$1');
}

/** Numbers words by their stems. */
export class Stems {
  readonly texts: string[] = [];
  private readonly byWord = new Map<string, number>();
  private readonly byStem = new Map<string, number>();

  idOf(word: string): number {
    let id = this.byWord.get(word);
    if (id !== undefined) return id;
    const plain = plainSpelling(word);
    const stem = /^\d/.test(plain) ? plain : plain.slice(0, STEM_LETTERS);
    id = this.byStem.get(stem) ?? this.texts.push(stem) - 1;
    this.byStem.set(stem, id);
    this.byWord.set(word, id);
    return id;
  }
}

function endingOf({ text, endsBlock }: Sentence, next: Sentence | undefined): Ending {
  let last = text.length - 1;
  while (last > 0 && CLOSING.test(text[last])) last--;
  const mark = text.charAt(last);
  const isMarked = /\p{Terminal_Punctuation}|…/u.test(mark);
  if (endsBlock || !next) return isMarked ? 'block' : 'label';
  if (!isMarked) return 'open';
  if (!/\p{Sentence_Terminal}|…/u.test(mark) || /^(?!\p{sc=Georgian})\p{Ll}/u.test(next.text)) return 'pause';
  return /[?？؟!！]/.test(mark) ? 'question' : 'stop';
}

export function readSide(sentences: readonly Sentence[], stems: Stems): Side {
  const words = new SequenceList();
  const places = new FloatList();
  const offsets = new Float64Array(sentences.length + 1);
  let offset = 0;
  for (const [at, { text }] of sentences.entries()) {
    let count = 0;
    for (const [word] of text.normalize('NFC').replace(UNSEEN, '').matchAll(WORD)) {
      if (count++ < MOST_WORDS) {
        words.items.push(stems.idOf(word));
        places.push(offset + word.length / 2);
      }
      offset += word.length;
    }
    words.close();
    offsets[at + 1] = count === 0 ? ++offset : offset;
  }
  const endings = Uint8Array.from(sentences, (one, at) =>
    ENDINGS.indexOf(endingOf(one, sentences.at(at + 1))),
  );
  return { count: sentences.length, words: words.view(), places: places.view(), offsets, endings };
}
