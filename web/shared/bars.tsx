import type { VNode } from 'preact';
import { meaningOf } from './features.ts';
import { signed } from './format.ts';

/** Smaller values would be printed as zero. */
const LEAST = 0.005;

/** A bar for each feature, the largest first, to the left of the axis if it is negative. */
export function Bars({ values }: { values: Record<string, number> }): VNode {
  const rows = Object.entries(values)
    .filter(([, value]) => Math.abs(value) >= LEAST)
    .sort(([, a], [, b]) => Math.abs(b) - Math.abs(a));
  const lowest = Math.min(0, ...rows.map(([, value]) => value));
  const span = Math.max(0, ...rows.map(([, value]) => value)) - lowest;
  const width = (value: number): string => `${(100 * Math.abs(value)) / span}%`;
  return (
    <table class="bars">
      <tbody>
        {rows.map(([name, value]) => (
          <tr key={name}>
            <th scope="row">
              {meaningOf(name)} <span class="hint">{name}</span>
            </th>
            <td class="track">
              <div
                class={value < 0 ? 'bar against' : 'bar'}
                style={{ marginLeft: width(Math.min(0, value) - lowest), width: width(value) }}
              />
            </td>
            <td class="number">{signed(value)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
