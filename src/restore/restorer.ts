import { sequenceAt, type Sequences } from '../base/sequences.ts';
import type { NgramModelFields } from '../lm/layout.ts';
import { NgramModel } from '../lm/ngram-model.ts';
import { LETTER_OR_DIGIT } from '../text/characters.ts';
import type { Word } from '../text/target-ids.ts';
import { TextModel, type TextModelFields } from '../text/text-model.ts';
import { dropsMarks } from '../text/tokens/marks.ts';
import { literal, type Token } from '../text/tokens/token.ts';
import { UNKNOWN } from '../text/vocabulary.ts';
import { type Ending, sourceEnding } from '../text/tokens/endings.ts';
import type { Mark, RestoreMapFields } from './fields.ts';
import { type Restoration, RestoreSearch, type Slot } from './search.ts';

/** A sentence of the source: its raw text, and how many words of the translation have come by its end. */
export interface SentenceEnd {
  words: number;
  source: string;
}

const BEAM = 6;
/** For a corpus that has no such mark. */
const USUAL_MARKS: Record<Ending, string> = { question: '?', exclamation: '!', stop: '.' };

/** What joins two copied words in the source: nothing at all, or a hyphen that was dropped. */
function jointOf(left: Word, right: Word | undefined, source: string): Token[] | undefined {
  if (typeof left === 'number' || typeof right !== 'object') return undefined;
  if (left.end === right.start) return [];
  const hyphenated = left.end + 1 === right.start && source[left.end] === '-';
  return hyphenated ? [{ text: '-', start: left.end, end: right.start }] : undefined;
}

/** Writes the words of a plain target side as ordinary text, with case, punctuation and number words. */
export class Restorer {
  private readonly plain: TextModel;
  private readonly rich: TextModel;
  private readonly variants: Sequences;
  private readonly marks: readonly Mark[];
  /** How a line may end where the source does not say. */
  private readonly finals: readonly (Mark | undefined)[];
  private readonly search: RestoreSearch;

  private constructor(plain: TextModel, rich: TextModel, lm: NgramModel, map: RestoreMapFields) {
    this.plain = plain;
    this.rich = rich;
    this.variants = { items: map.variants, starts: map.variantStarts };
    this.marks = map.marks;
    const endings = map.marks.filter(({ ending }) => ending);
    this.finals = map.endsBare || endings.length === 0 ? [undefined, ...endings] : endings;
    this.search = new RestoreSearch(lm, map, BEAM);
  }

  static async load(
    plain: TextModel,
    text: TextModelFields,
    lm: NgramModelFields,
    map: RestoreMapFields,
  ): Promise<Restorer> {
    return new Restorer(plain, await TextModel.load(text), new NgramModel(lm), map);
  }

  /** As `TextModel.write`. The ranges leave out the marks that are added. */
  write(
    words: readonly Word[],
    source: string,
    sentenceEnds: readonly SentenceEnd[] = [{ words: words.length, source }],
  ): { text: string; ranges: [number, number][] } {
    const written: Word[] = [];
    const positions: number[] = [];
    for (const end of sentenceEnds) {
      const own = words.slice(positions.length, end.words);
      if (own.length === 0) continue;
      const joints = own.map((word, at) => jointOf(word, own.at(at + 1), source));
      const slots = own.map((word, at): Slot => ({ variants: this.variantsOf(word), joined: !!joints[at] }));
      const choices = this.search.run(slots, this.finalsAfter(end.source));
      choices.forEach(({ word, mark }, at) => {
        const opener = at === 0 || choices[at - 1].mark?.ending ? openerAt(choices, at) : undefined;
        if (opener) written.push(opener);
        positions.push(written.length);
        const given = own[at];
        written.push(typeof given === 'object' ? given : word || literal(this.plain.vocabulary.word(given)));
        written.push(...(joints[at] ?? []));
        if (mark) written.push(mark.id || literal(USUAL_MARKS[mark.ending ?? 'stop']));
      });
    }
    // Lower-case input is no sign of a fragment here: speech looks like that.
    const { text, ranges } = this.rich.write(written, source, false);
    return { text, ranges: positions.map((position) => ranges[position]) };
  }

  private variantsOf(word: Word): ArrayLike<number> {
    const id = typeof word === 'number' ? word : this.plain.vocabulary.id(word.text);
    const variants = sequenceAt(this.variants, id);
    return variants.length > 0 ? variants : [UNKNOWN];
  }

  private finalsAfter(source: string): readonly (Mark | undefined)[] {
    if (!dropsMarks(this.plain.settings)) return [undefined];
    const ending = sourceEnding(source);
    if (ending) return [this.marks.find((mark) => mark.ending === ending) ?? { id: UNKNOWN, ending }];
    return source === '' || LETTER_OR_DIGIT.test(source) ? this.finals : [undefined];
  }
}

/** The ¿ or ¡ of the sentence that starts at `start`. */
function openerAt(choices: readonly Restoration[], start: number): number | undefined {
  let end = start;
  while (end + 1 < choices.length && !choices[end].mark?.ending) end++;
  return choices[end].mark?.opener;
}
