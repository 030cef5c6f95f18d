import type { Phrase } from '../../src/translate/output/translation.ts';
import type { Pointing } from '../shared/pointing.ts';

/** What a drawing of phrases needs so that one can be pointed at and selected. */
export interface Selecting extends Pointing {
  selected?: Phrase;
  onSelect: (phrase: Phrase) => void;
}

export type Side = 'source' | 'target';

export const inOrder = (phrases: Phrase[], side: Side): Phrase[] =>
  phrases.toSorted((a, b) => a[`${side}Range`][0] - b[`${side}Range`][0]);

export const LABEL_FONT = '15px system-ui, sans-serif';

const ruler = document.createElement('canvas').getContext('2d') as CanvasRenderingContext2D;
ruler.font = LABEL_FONT;

export const labelWidth = (text: string): number => Math.ceil(ruler.measureText(text).width);
