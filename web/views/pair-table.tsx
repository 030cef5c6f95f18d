import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Pair } from '../../src/memory/memory.ts';
import { whole } from '../shared/format.ts';
import { languageName, type Languages, scriptOf } from '../shared/language.ts';

const MOST_ROWS = 200;

interface Props<Row> {
  /** Oldest first. They are shown newest first. */
  rows: Row[];
  languages: Languages;
  empty: string;
  actions: (row: Row) => ComponentChildren;
}

export function PairTable<Row extends Pair>({
  rows,
  languages: { from, to },
  empty,
  actions,
}: Props<Row>): VNode {
  const [query, setQuery] = useState('');
  if (rows.length === 0) return <p class="empty">{empty}</p>;
  const sought = query.trim().toLowerCase();
  const found = rows.filter(({ source, target }) => `${source}\n${target}`.toLowerCase().includes(sought));
  const shown = found.slice(-MOST_ROWS).reverse();
  const [source, target] = [scriptOf(from), scriptOf(to)];
  return (
    <div class="card">
      <div class="row spread">
        <input
          type="search"
          dir="auto"
          aria-label="Search"
          placeholder="Search"
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
        <span class="hint">
          {whole(shown.length)} of {whole(rows.length)}
        </span>
      </div>
      <table class="pairs">
        <thead>
          <tr>
            <th>{languageName(from)}</th>
            <th>{languageName(to)}</th>
            <td />
          </tr>
        </thead>
        <tbody>
          {shown.map((row, at) => (
            <tr key={at}>
              <td {...source}>{row.source}</td>
              <td {...target}>{row.target}</td>
              <td class="actions">{actions(row)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
