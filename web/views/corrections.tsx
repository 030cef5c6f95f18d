import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { call, type ViewProps } from '../shared/client.ts';
import { useLoaded } from '../shared/hooks.ts';
import { Problem } from '../shared/parts.tsx';
import { PairTable } from './pair-table.tsx';

export function CorrectionsView({ model, onChange }: ViewProps): VNode {
  const { value, error, reload } = useLoaded((signal) => call('corrections', { model, signal }), [model]);
  const struck = useLoaded((signal) => call('struck', { model, signal }), [model]).value?.struck;
  const hasStruck = useRef(false);
  hasStruck.current ||= !!struck?.length;
  return (
    <div class="column">
      <h2>Corrections</h2>
      <p class="hint">What the model has been taught. It uses their phrases in other sentences too.</p>
      <Problem error={error} onRetry={reload} />
      {value && (
        <PairTable
          rows={value.corrections}
          languages={model.summary}
          empty="None yet. Confirm a row of a job, and it appears here."
          removal={{
            label: 'Take back',
            remove: ({ number }) => call('undo', { model, body: { numbers: [number] } }).then(onChange),
            restore: ({ source, target }) =>
              call('teach', { model, body: { pairs: [{ source, target }] } }).then(onChange),
          }}
        />
      )}
      {struck && hasStruck.current && (
        <>
          <h2>Struck out</h2>
          <p class="hint">
            Pairs of the memory that the model never uses, even when it is trained again. Their text can still
            be read in its folder.
          </p>
          <PairTable
            rows={struck}
            languages={model.summary}
            empty="None."
            removal={{
              label: 'Bring back',
              remove: ({ number }) => call('restore', { model, body: { numbers: [number] } }).then(onChange),
              restore: ({ source, target }) =>
                call('strike', { model, body: { pairs: [{ source, target }] } }).then(onChange),
            }}
          />
        </>
      )}
    </div>
  );
}
