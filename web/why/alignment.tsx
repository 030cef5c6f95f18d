import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Phrase } from '../../src/translate/output/translation.ts';
import { asButton, moveFocus } from '../shared/keys.ts';
import { type Languages, type Script, scriptOf } from '../shared/language.ts';
import { pointer } from '../shared/pointing.ts';
import { inOrder, LABEL_FONT, labelWidth, type Selecting, type Side } from './drawing.ts';

const HEIGHT = 32;
const PADDING = 11;
const GAP = 6;
/** Between the two rows, or the two columns. */
const BETWEEN = 52;

interface Box {
  x: number;
  y: number;
  width: number;
}

interface Layout {
  width: number;
  height: number;
  boxes: Record<Side, Map<Phrase, Box>>;
  link(source: Box, target: Box): string;
}

/** A phrase is as wide in both rows, so its link bends only where the order changes. */
function inRows(phrases: Phrase[], scripts: Record<Side, Script>): Layout {
  const widthOf = ({ source, target }: Phrase): number =>
    Math.max(labelWidth(source), labelWidth(target)) + 2 * PADDING;
  let width = 0;
  const row = (side: Side, y: number): Map<Phrase, Box> => {
    const ordered = inOrder(phrases, side);
    width = 0;
    return new Map(
      (scripts[side].dir === 'rtl' ? ordered.reverse() : ordered).map((phrase) => {
        width += widthOf(phrase) + GAP;
        return [phrase, { x: width - widthOf(phrase) - GAP / 2, y, width: widthOf(phrase) }];
      }),
    );
  };
  const boxes = { source: row('source', 0), target: row('target', HEIGHT + BETWEEN) };
  return {
    width,
    height: 2 * HEIGHT + BETWEEN,
    boxes,
    link(upper, lower) {
      const [from, to] = [upper, lower].map((box) => box.x + box.width / 2);
      return `M${from} ${HEIGHT}c0 ${BETWEEN / 2} ${to - from} ${BETWEEN / 2} ${to - from} ${BETWEEN}`;
    },
  };
}

/** For a sentence that is too long for its card. Both sides read downwards, whatever their directions. */
function inColumns(phrases: Phrase[]): Layout {
  const widthOf = (side: Side): number =>
    Math.max(...phrases.map((phrase) => labelWidth(phrase[side]))) + 2 * PADDING;
  const [left, right] = [widthOf('source'), widthOf('target')];
  const column = (side: Side, x: number, width: number): Map<Phrase, Box> =>
    new Map(inOrder(phrases, side).map((phrase, at) => [phrase, { x, y: at * (HEIGHT + GAP), width }]));
  return {
    width: left + BETWEEN + right + GAP,
    height: phrases.length * (HEIGHT + GAP),
    boxes: {
      source: column('source', GAP / 2, left),
      target: column('target', GAP / 2 + left + BETWEEN, right),
    },
    link: (from, { y }) =>
      `M${from.x + from.width} ${from.y + HEIGHT / 2}c${BETWEEN / 2} 0 ${BETWEEN / 2} ${y - from.y} ${BETWEEN} ${y - from.y}`,
  };
}

function Label({ box, text, script }: { box: Box; text: string; script: Script }): VNode {
  return (
    <>
      <rect {...box} height={HEIGHT} rx={7} />
      <text x={box.x + box.width / 2} y={box.y + HEIGHT / 2} lang={script.lang}>
        {text || '∅'}
      </text>
    </>
  );
}

export function Alignment(props: Selecting & { phrases: Phrase[]; languages: Languages }): VNode {
  const { phrases, languages, selected, onSelect } = props;
  const scripts = { source: scriptOf(languages.from), target: scriptOf(languages.to) };
  const drawing = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState(Infinity);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setRoom(contentRect.width || Infinity));
    observer.observe(drawing.current as Element);
    return () => observer.disconnect();
  }, []);
  const rows = inRows(phrases, scripts);
  const { width, height, boxes, link } = rows.width <= room ? rows : inColumns(phrases);
  return (
    <div ref={drawing} class="drawing" onKeyDown={(event) => moveFocus(event, '.link')}>
      <svg
        class="alignment"
        width={width}
        viewBox={`0 -2 ${width} ${height + 4}`}
        style={{ font: LABEL_FONT }}
      >
        {[...boxes.target].map(([phrase, target], at) => {
          const source = boxes.source.get(phrase) as Box;
          return (
            <g
              key={at}
              class="link"
              tabindex={phrase === selected ? 0 : -1}
              aria-pressed={phrase === selected}
              {...pointer(phrase, props)}
              {...asButton(() => onSelect(phrase))}
            >
              <path d={link(source, target)} />
              <Label box={source} text={phrase.source} script={scripts.source} />
              <Label box={target} text={phrase.target} script={scripts.target} />
            </g>
          );
        })}
      </svg>
    </div>
  );
}
