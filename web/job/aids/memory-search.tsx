import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Pair } from '../../../src/memory/memory.ts';
import { call } from '../../shared/client.ts';
import { TYPING_PAUSE, useLoaded } from '../../shared/hooks.ts';
import { Card, Problem } from '../../shared/parts.tsx';
import { Examples } from '../../why/evidence.tsx';
import type { JobProps } from '../context.ts';

const COUNT = 10;

/** A concordance. The words may be in either language. */
export function MemorySearch({ store, model, selection }: JobProps & { selection: () => Pair }): VNode {
  const [query, setQuery] = useState('');
  const field = useRef<HTMLInputElement>(null);
  const words = query.trim();
  const { value, error } = useLoaded(
    async (signal) => {
      const phrases = words
        ? [
            { source: words, target: '' },
            { source: '', target: words },
          ]
        : [];
      const found = await Promise.all(
        phrases.map((phrase) => call('examples', { model, signal, body: { ...phrase, count: COUNT } })),
      );
      const distinct = new Map(
        found.flatMap(({ examples }) => examples).map((pair) => [JSON.stringify(pair), pair]),
      );
      return { words, examples: [...distinct.values()] };
    },
    [words, store.edition],
    TYPING_PAUSE,
  );

  function searchSelection(): void {
    const { source, target } = selection();
    if (source || target) setQuery(source || target);
    field.current?.focus();
  }

  return (
    <Card title="Search the memory">
      <input
        ref={field}
        type="search"
        dir="auto"
        aria-label="Words to search for"
        placeholder="Ctrl+K"
        value={query}
        onInput={(event) => setQuery(event.currentTarget.value)}
      />
      <button hidden class="search-selection" onClick={searchSelection} />
      <Problem error={error} />
      {value?.words && value.examples.length === 0 && <p class="hint">No pair has these words.</p>}
      {value && (
        <Examples
          examples={value.examples}
          phrase={{ source: value.words, target: value.words }}
          languages={store.header}
        />
      )}
    </Card>
  );
}
