/** A tokenised corpus that still knows how it was written: all that a text model learns from. */
import { IntList } from '../../base/lists.ts';
import { PairIndex } from '../../base/pair-index.ts';
import { SequenceList, type Sequences } from '../../base/sequences.ts';
import { Vocabulary } from '../vocabulary.ts';

/** An item of a line is a form shifted left by `FLAG_BITS`, with these flags. */
export const FLAG_BITS = 2;
export const TOUCHES_PREVIOUS = 1;
export const STARTS_SENTENCE = 2;

/** A form is a distinct pair of a token's text and its surface, the characters that it was read from. */
export interface FormShard extends Sequences {
  texts: string[];
  surfaces: string[];
}

export interface Forms {
  texts: string[];
  surfaces: string[];
  counts: Int32Array;
  lines: Sequences;
}

export class FormIndex {
  readonly texts: string[] = [];
  readonly surfaces: string[] = [];
  private readonly strings = new Vocabulary();
  private readonly pairs = new PairIndex();

  add(text: string, surface: string): number {
    const textId = this.strings.add(text);
    const form = this.pairs.add(textId, surface === text ? textId : this.strings.add(surface));
    if (form === this.texts.length) {
      this.texts.push(text);
      this.surfaces.push(surface);
    }
    return form;
  }
}

export function mergeForms(shards: Iterable<FormShard>): Forms {
  const index = new FormIndex();
  const list = new SequenceList();
  const counts = new IntList();
  for (const { texts, surfaces, items, starts } of shards) {
    const merged = Int32Array.from(texts, (text, form) => index.add(text, surfaces[form]));
    while (counts.length < index.texts.length) counts.push(0);
    for (let line = 0; line + 1 < starts.length; line++) {
      for (let at = starts[line]; at < starts[line + 1]; at++) {
        const form = merged[items[at] >> FLAG_BITS];
        counts.items[form]++;
        list.items.push((form << FLAG_BITS) | (items[at] & (TOUCHES_PREVIOUS | STARTS_SENTENCE)));
      }
      list.close();
    }
  }
  return { texts: index.texts, surfaces: index.surfaces, counts: counts.view(), lines: list.view() };
}
