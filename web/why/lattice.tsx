import type { VNode } from 'preact';
import type { Arc } from '../../src/server/api.ts';
import { counted, signed } from '../shared/format.ts';
import { scriptOf } from '../shared/language.ts';
import { LABEL_FONT, labelWidth } from './drawing.ts';
import { layLattice } from './lattice-layout.ts';

const LANE = 34;
const BEND = 26;
/** More would be a blot. */
const MOST_ARCS = 1000;

const labelOf = ({ word }: Arc): string => word || 'ε';

export function LatticeDrawing({ arcs: all, language }: { arcs: Arc[]; language: string }): VNode {
  const drawn = all.length > MOST_ARCS ? all.filter(({ chosen, likeliest }) => chosen || likeliest) : all;
  const { nodes, arcs } = layLattice(drawn, (arc) => labelWidth(labelOf(arc)) + 2 * BEND);
  const { lang, dir } = scriptOf(language);
  const width = Math.max(0, ...[...nodes.values()].map(({ x }) => x)) + BEND;
  const lanes = [0, ...arcs.map(({ lane }) => lane)];
  const top = (Math.min(...lanes) - 0.75) * LANE;
  const height = (Math.max(...lanes) + 0.4) * LANE - top;
  const onward = dir === 'rtl' ? -1 : 1;
  const place = (node: number): [number, number] => {
    const { x, lane } = nodes.get(node) ?? { x: 0, lane: 0 };
    return [width / 2 + onward * (x + (BEND - width) / 2), lane * LANE];
  };
  const path = all.flatMap(({ chosen, word }) => (chosen && word ? word : [])).join(' ');

  return (
    <>
      <div
        class="drawing"
        dir={dir === 'rtl' ? dir : undefined}
        tabIndex={0}
        role="img"
        aria-label={`Chosen path: ${path}`}
      >
        <svg
          class="lattice"
          {...{ width, height }}
          viewBox={`0 ${top} ${width} ${height}`}
          style={{ font: LABEL_FONT }}
        >
          {arcs.map((arc, at) => {
            const [[x1, y1], [x2, y2], y, bend] = [
              place(arc.from),
              place(arc.to),
              arc.lane * LANE,
              onward * BEND,
            ];
            return (
              <g key={at} class={arc.chosen ? 'chosen' : arc.likeliest ? 'likeliest' : undefined}>
                <title>Log score {signed(arc.score)}</title>
                <path
                  d={`M${x1} ${y1}C${x1 + bend / 2} ${y1} ${x1 + bend / 3} ${y} ${x1 + bend} ${y}H${x2 - bend}
                    C${x2 - bend / 3} ${y} ${x2 - bend / 2} ${y2} ${x2} ${y2}`}
                />
                <text x={(x1 + x2) / 2} y={y - 12} lang={lang}>
                  {labelOf(arc)}
                </text>
              </g>
            );
          })}
          {[...nodes.keys()].map((node) => (
            <circle key={node} cx={place(node)[0]} cy={place(node)[1]} r={4} />
          ))}
        </svg>
      </div>
      {drawn !== all && <p class="hint">Of {counted(all.length, 'arc')}, only these two paths are drawn.</p>}
    </>
  );
}
