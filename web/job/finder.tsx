import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { counted, whole } from '../shared/format.ts';
import type { JobProps } from './context.ts';
import { type Filter, KINDS } from './store/filter.ts';

export function Finder({ store, editing, found }: JobProps & { found: number[] }): VNode {
  const { filter, sheet } = store;
  const [replacement, setReplacement] = useState<string>();
  const bar = useRef<HTMLDivElement>(null);
  const isReplacing = replacement !== undefined;
  const focus = (): void =>
    bar.current?.querySelector<HTMLElement>(filter.query ? '[name=replace]' : '[name=find]')?.focus();
  useLayoutEffect(() => void (isReplacing && focus()), [isReplacing]);

  /** Another row may become the current one, and must not take the focus from here. */
  function inPlace(act: () => void): void {
    const { current } = store;
    act();
    if (store.current !== current) editing.current.entry = 'away';
  }
  const set = (change: Partial<Filter>): void => inPlace(() => store.setFilter(change));

  return (
    <div ref={bar} class="finder" role="search">
      <select
        aria-label="Show"
        value={filter.kind}
        onChange={(event) => set({ kind: event.currentTarget.value as Filter['kind'] })}
      >
        {Object.keys(KINDS).map((kind) => (
          <option key={kind}>{kind}</option>
        ))}
      </select>
      <input
        type="text"
        name="find"
        dir="auto"
        aria-label="Find"
        placeholder="Find"
        value={filter.query}
        onInput={(event) => set({ query: event.currentTarget.value })}
        onKeyDown={(event) =>
          event.key === 'Enter' &&
          !event.isComposing &&
          (event.preventDefault(), editing.current.box?.focus())
        }
      />
      <button
        aria-label="Match case"
        title="Match case"
        aria-pressed={filter.matchCase}
        onClick={() => set({ matchCase: !filter.matchCase })}
      >
        Aa
      </button>
      <button
        class="open-replace"
        hidden={isReplacing}
        onClick={() => (isReplacing ? focus() : setReplacement(''))}
      >
        Replace…
      </button>
      {isReplacing && (
        <>
          <input
            type="text"
            name="replace"
            dir="auto"
            aria-label="Replace with"
            placeholder="Replace with"
            value={replacement}
            onInput={(event) => setReplacement(event.currentTarget.value)}
          />
          <button disabled={!filter.query} onClick={() => inPlace(() => store.replace(replacement, false))}>
            Replace
          </button>
          <button disabled={!filter.query} onClick={() => store.replace(replacement, true)}>
            Replace all
          </button>
          <button
            aria-label="Close replacing"
            onClick={() => (setReplacement(undefined), editing.current.box?.focus())}
          >
            ×
          </button>
        </>
      )}
      <span class="hint">
        {found.length < sheet.rows.length && `${whole(found.length)} of `}
        {counted(sheet.rows.length, 'row')}
      </span>
    </div>
  );
}
