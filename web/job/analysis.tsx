import type { VNode } from 'preact';
import { share, volumesOf } from '../../src/report/plain-words.ts';
import { call } from '../shared/client.ts';
import { counted, whole } from '../shared/format.ts';
import { useLoaded } from '../shared/hooks.ts';
import { scriptOf } from '../shared/language.ts';
import { Problem } from '../shared/parts.tsx';
import { Pairs } from '../views/pair-table.tsx';
import type { JobProps } from './context.ts';

const SHOWN = { unknown: 40, phrases: 10, first: 8 };

export function Analysis({ store, model, id }: JobProps & { id: string }): VNode {
  const { value, error, reload } = useLoaded((signal) => call('analyzeJob', { model, job: id, signal }), []);
  if (!value) return error ? <Problem error={error} onRetry={reload} /> : <p class="empty">Counting…</p>;
  const { words, done, unknown, phrases, first } = value;
  const script = scriptOf(store.header.from);
  return (
    <>
      <p class="hint">
        The work that is left, by its likeness to the memory.
        {done > 0 && ` Not counted: ${counted(done, 'row')} already translated.`}
      </p>
      <table class="pairs">
        <thead>
          <tr>
            {['Match', 'Segments', 'Words', 'Share'].map((name, at) => (
              <th class={at > 0 ? 'number' : undefined}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {volumesOf(value).map(([name, volume]) => (
            <tr key={name}>
              <td>{name}</td>
              {[whole(volume.segments), whole(volume.words), share(volume.words, words)].map((figure) => (
                <td class="number">{figure}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {first.length > 0 && <h3>Confirm these first</h3>}
      <ul class="firsts">
        {first.slice(0, SHOWN.first).map(({ index, source, gain }, at) => (
          <li key={at} class="row spread">
            <button
              class="quiet"
              {...script}
              onClick={({ currentTarget }) => {
                currentTarget.closest('dialog')?.close();
                store.go(index);
              }}
            >
              {source}
            </button>
            <span class="hint">saves about {counted(gain, 'word')}</span>
          </li>
        ))}
      </ul>
      {unknown.length > 0 && <h3>{counted(unknown.length, 'unknown word')}</h3>}
      <p {...script}>
        {unknown
          .slice(0, SHOWN.unknown)
          .map(({ text }) => text)
          .join(' · ')}
      </p>
      {phrases.length > 0 && <h3>Frequent phrases that the glossary lacks</h3>}
      {phrases.length > 0 && (
        <Pairs
          languages={store.header}
          rows={phrases
            .slice(0, SHOWN.phrases)
            .map(({ text, translation }) => ({ source: text, target: translation }))}
        />
      )}
    </>
  );
}
