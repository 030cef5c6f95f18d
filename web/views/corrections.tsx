import type { VNode } from 'preact';
import { call, type ViewProps } from '../shared/client.ts';
import { useActions, useLoaded } from '../shared/hooks.ts';
import { Problem } from '../shared/parts.tsx';
import { PairTable } from './pair-table.tsx';

export function CorrectionsView({ model, onChange }: ViewProps): VNode {
  const { value, error, reload } = useLoaded((signal) => call('corrections', { model, signal }), [model]);
  const actions = useActions();
  const undo = (number: number): void =>
    actions.run(() => call('undo', { model, body: { numbers: [number] } }).then(onChange));
  return (
    <div class="column">
      <h2>Corrections</h2>
      <p class="hint">What the model has been taught. It uses their phrases in other sentences too.</p>
      <Problem error={error} onRetry={reload} />
      <Problem error={actions.error} />
      {value && (
        <PairTable
          rows={value.corrections}
          languages={model.summary}
          empty="None yet. Accept a translation, and it appears here."
          actions={({ number }) => <button onClick={() => undo(number)}>Take back</button>}
        />
      )}
    </div>
  );
}
