/** Tells whether stems and affixes make words: each word stands alone, or is a stem with one affix. */
import { affixOf } from '../segmenters/segmenter.ts';
import { UNKNOWN, type Vocabulary } from '../vocabulary.ts';
import { isLetters } from './word-parts.ts';

/** Of a part, and of what has been read of a word. A `bound` stem never stood alone; `other` takes no affix. */
export type Shape = 'other' | 'free' | 'bound' | 'prefix' | 'suffix';

export class WordShapes {
  private readonly vocabulary: Vocabulary;
  private readonly firstPart: number;
  private readonly known = new Map<number, Shape>();

  constructor(vocabulary: Vocabulary, firstPart: number) {
    this.vocabulary = vocabulary;
    this.firstPart = firstPart;
  }

  /** Reads one more part, or `UNKNOWN` for the end. Gives what is then open, and whether a word was left broken. */
  after(open: Shape, id: number, rightToLeft = false): [open: Shape, isBroken: boolean] {
    const [leading, trailing] = rightToLeft ? ['suffix', 'prefix'] : ['prefix', 'suffix'];
    const shape = this.of(id);
    const isStem = (one: Shape): boolean => one === 'free' || one === 'bound';
    if (shape === trailing) return ['other', !isStem(open)];
    if (open === leading && isStem(shape)) return ['other', false];
    return [shape, open === leading || open === 'bound'];
  }

  countBroken(ids: readonly number[]): number {
    let open: Shape = 'other';
    return [...ids, UNKNOWN].filter((id) => {
      const [next, isBroken] = this.after(open, id);
      open = next;
      return isBroken;
    }).length;
  }

  private of(id: number): Shape {
    if (id >= this.vocabulary.size) return 'other';
    let shape = this.known.get(id);
    if (shape) return shape;
    const text = this.vocabulary.word(id);
    if (id >= this.firstPart) shape = affixOf(text) ?? 'bound';
    else shape = isLetters(text) ? 'free' : 'other';
    this.known.set(id, shape);
    return shape;
  }
}
