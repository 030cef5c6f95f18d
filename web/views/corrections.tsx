import type { VNode } from 'preact';
import { call, type ViewProps } from '../shared/client.ts';
import { useLoaded } from '../shared/hooks.ts';
import { Problem } from '../shared/parts.tsx';
import { PairTable } from './pair-table.tsx';

export function CorrectionsView({ model, onChange }: ViewProps): VNode {
  const { value, error, reload } = useLoaded((signal) => call('corrections', { model, signal }), [model]);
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
    </div>
  );
}
