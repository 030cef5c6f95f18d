import type { VNode } from 'preact';
import type { Phrase } from '../../src/translate/output/translation.ts';
import { asButton, moveFocus } from '../shared/keys.ts';
import { type Languages, type Script, scriptOf } from '../shared/language.ts';
import { pointer } from '../shared/pointing.ts';
import { LABEL_FONT, labelWidth, type Selecting } from './drawing.ts';

const HEIGHT = 32;
const PADDING = 11;
const GAP = 6;
const LOWER_ROW = 84;

interface Box {
  x: number;
  width: number;
  text: string;
}

/** A phrase is as wide in both rows, so its link bends only where the order changes. */
const widthOf = ({ source, target }: Phrase): number =>
  Math.max(labelWidth(source), labelWidth(target)) + 2 * PADDING;

function layRow(phrases: Phrase[], side: 'source' | 'target', { dir }: Script): Map<Phrase, Box> {
  const ordered = phrases.toSorted((a, b) => a[`${side}Range`][0] - b[`${side}Range`][0]);
  const boxes = new Map<Phrase, Box>();
  let x = GAP / 2;
  for (const phrase of dir === 'rtl' ? ordered.reverse() : ordered) {
    boxes.set(phrase, { x, width: widthOf(phrase), text: phrase[side] || '∅' });
    x += widthOf(phrase) + GAP;
  }
  return boxes;
}

function curve(upper: Box, lower: Box): string {
  const middle = (HEIGHT + LOWER_ROW) / 2;
  const [from, to] = [upper, lower].map(({ x, width }) => x + width / 2);
  return `M${from} ${HEIGHT}C${from} ${middle} ${to} ${middle} ${to} ${LOWER_ROW}`;
}

function Label({ box, y, script }: { box: Box; y: number; script: Script }): VNode {
  return (
    <>
      <rect x={box.x} y={y} width={box.width} height={HEIGHT} rx={7} />
      <text x={box.x + box.width / 2} y={y + HEIGHT / 2} lang={script.lang}>
        {box.text}
      </text>
    </>
  );
}

export function Alignment(props: Selecting & { phrases: Phrase[]; languages: Languages }): VNode {
  const { phrases, languages, selected, onSelect } = props;
  const [from, to] = [scriptOf(languages.from), scriptOf(languages.to)];
  const [sources, targets] = [layRow(phrases, 'source', from), layRow(phrases, 'target', to)];
  const width = phrases.reduce((sum, phrase) => sum + widthOf(phrase) + GAP, 0);
  const height = LOWER_ROW + HEIGHT + 4;
  return (
    <div class="drawing" onKeyDown={(event) => moveFocus(event, '.link')}>
      <svg
        class="alignment"
        {...{ width, height }}
        viewBox={`0 -2 ${width} ${height}`}
        style={{ font: LABEL_FONT }}
      >
        {[...targets].map(([phrase, lower], at) => {
          const upper = sources.get(phrase) as Box;
          return (
            <g
              key={at}
              class="link"
              tabindex={phrase === selected ? 0 : -1}
              aria-label={`${phrase.source} → ${phrase.target}`}
              aria-pressed={phrase === selected}
              {...pointer(phrase, props)}
              {...asButton(() => onSelect(phrase))}
            >
              <path d={curve(upper, lower)} />
              <Label box={upper} y={0} script={from} />
              <Label box={lower} y={LOWER_ROW} script={to} />
            </g>
          );
        })}
      </svg>
    </div>
  );
}
