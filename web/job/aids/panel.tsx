/** What stands beside the current row. */
import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Pair } from '../../../src/memory/memory.ts';
import { plainText, slicePieces } from '../../../src/server/jobs/shared/pieces.ts';
import { call } from '../../shared/client.ts';
import { useLoaded } from '../../shared/hooks.ts';
import { Problem } from '../../shared/parts.tsx';
import type { JobProps } from '../context.ts';
import { Alternatives } from './alternatives.tsx';
import { Matches } from './matches.tsx';
import { MemorySearch } from './memory-search.tsx';
import { Terms } from './terms.tsx';

/** Rows that the user runs through faster than this many milliseconds are not looked up. */
const PAUSE_MS = 40;

/** Gives what is selected on each side of the current row. That of the source outlasts a click on the translation. */
function useSelection({ store, editing }: JobProps): () => Pair {
  const inSource = useRef({ row: -1, text: '' });
  useEffect(() => {
    const remember = (): void => {
      const selection = getSelection();
      const cell = selection?.anchorNode?.parentElement?.closest('.segment .source');
      if (cell) inSource.current = { row: Number(cell.parentElement?.dataset.row), text: String(selection) };
    };
    document.addEventListener('selectionchange', remember);
    return () => document.removeEventListener('selectionchange', remember);
  }, []);
  return () => {
    const { box } = editing.current;
    // A translation is selected whole merely by being entered.
    const selected = box && !box.isAllSelected ? slicePieces(box.pieces, ...box.selection) : [];
    return {
      source: inSource.current.row === store.current ? inSource.current.text.trim() : '',
      target: plainText(selected, store.sheet.rows[store.current].tags).trim(),
    };
  };
}

export function Aids({ id, ...props }: JobProps & { id: string }): VNode {
  const { store, model } = props;
  const row = store.current;
  const selection = useSelection(props);
  const { value, error, reload } = useLoaded(
    async (signal) => ({ row, ...(await call('aids', { model, job: id, signal, body: { row } })) }),
    [row, store.edition, !store.saver.error],
    PAUSE_MS,
  );
  // Those of another row must never be taken.
  const aids = value?.row === row ? value : undefined;
  return (
    <aside class="aids" aria-label="Help with this row">
      {!store.saver.error && <Problem error={error} onRetry={reload} />}
      <Matches {...props} matches={aids?.matches} />
      <Terms {...props} terms={aids?.terms ?? []} selection={selection} />
      <Alternatives key={row} {...props} aids={aids} />
      <MemorySearch {...props} selection={selection} />
    </aside>
  );
}
