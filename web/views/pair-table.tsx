import type { ComponentChildren, VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Pair } from '../../src/memory/memory.ts';
import { whole } from '../shared/format.ts';
import { useActions } from '../shared/hooks.ts';
import { languageName, type Languages, scriptOf } from '../shared/language.ts';
import { Problem } from '../shared/parts.tsx';

const MOST_ROWS = 200;
/** A second click within so many milliseconds was not meant for the row that has moved under the pointer. */
const DOUBLE_CLICK_MS = 600;

interface PairsProps<Row> {
  rows: Row[];
  languages: Languages;
  actions?: (row: Row) => ComponentChildren;
}

export function Pairs<Row extends Pair>({ rows, languages: { from, to }, actions }: PairsProps<Row>): VNode {
  const [source, target] = [scriptOf(from), scriptOf(to)];
  return (
    <table class="pairs">
      <thead>
        <tr>
          <th>{languageName(from)}</th>
          <th>{languageName(to)}</th>
          {actions && <td />}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, at) => (
          <tr key={at}>
            <td {...source}>{row.source}</td>
            <td {...target}>{row.target}</td>
            {actions && <td class="actions">{actions(row)}</td>}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

interface Props<Row> extends PairsProps<Row> {
  empty: string;
  removal: { label: string; remove: (row: Row) => Promise<unknown>; restore: (row: Row) => Promise<unknown> };
}

/** Pairs that can be searched and removed. They are given oldest first, and shown newest first. */
export function PairTable<Row extends Pair>({ rows, languages, empty, actions, removal }: Props<Row>): VNode {
  const [search, setSearch] = useState({ query: '', count: 0 });
  const [removed, setRemoved] = useState<Row[]>([]);
  const { run, busy, error } = useActions();
  const lastClick = useRef(-Infinity);
  // What has just been added must be seen, whatever was searched for.
  if (search.query && rows.length > search.count) search.query = '';
  search.count = rows.length;
  const sought = search.query.trim().toLowerCase();
  const found = rows.filter(({ source, target }) => `${source}\n${target}`.toLowerCase().includes(sought));
  const shown = found.slice(-MOST_ROWS).reverse();
  const last = removed.at(-1);

  const once =
    (action: () => Promise<unknown>) =>
    ({ timeStamp }: Event): void => {
      if (busy || timeStamp - lastClick.current < DOUBLE_CLICK_MS) return;
      lastClick.current = timeStamp;
      run(action);
    };

  return (
    <>
      {rows.length === 0 ? (
        <p class="empty">{empty}</p>
      ) : (
        <div class="card">
          <div class="row spread">
            <input
              type="search"
              dir="auto"
              aria-label="Search"
              placeholder="Search"
              value={search.query}
              onInput={(event) => setSearch({ ...search, query: event.currentTarget.value })}
            />
            <span class="hint">
              {whole(shown.length)} of {whole(rows.length)}
            </span>
          </div>
          <Pairs
            rows={shown}
            languages={languages}
            actions={(row) => (
              <>
                {actions?.(row)}
                <button onClick={once(() => removal.remove(row).then(() => setRemoved([...removed, row])))}>
                  {removal.label}
                </button>
              </>
            )}
          />
        </div>
      )}
      <div class="toast" role="status">
        <Problem error={error} />
        {last && (
          <p class="notice">
            <span>
              Removed <bdi>{last.source}</bdi> → <bdi>{last.target}</bdi>
            </span>
            <button
              onClick={() =>
                busy || run(() => removal.restore(last).then(() => setRemoved(removed.slice(0, -1))))
              }
            >
              Undo
            </button>
          </p>
        )}
      </div>
    </>
  );
}
