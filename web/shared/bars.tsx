import type { VNode } from 'preact';
import { signed } from './format.ts';

/** Features without an entry go by their own names alone. */
const MEANINGS: Record<string, string> = {
  lm: 'fluency',
  direct: 'phrase, given its source',
  inverse: 'source, given its phrase',
  'direct-lexical': 'word by word',
  'inverse-lexical': 'word by word',
  words: 'length',
  phrases: 'number of phrases',
  unknown: 'unknown words',
  input: 'likelihood of the path',
  distortion: 'distance moved',
  glue: 'pieces joined in order',
};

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
              {name}{' '}
              <span class="hint">
                {/^(monotone|swap|jump)-/.test(name) ? 'phrase order' : MEANINGS[name]}
              </span>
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
