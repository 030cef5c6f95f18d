import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Flag } from '../../src/check/index.ts';
import type { ModelInfo } from '../../src/server/api.ts';
import type { Pair } from '../../src/memory/memory.ts';
import { call } from '../shared/client.ts';
import { useActions } from '../shared/hooks.ts';
import { Flags, Problem } from '../shared/parts.tsx';

interface Teaching {
  teach: (pair: Pair, onTaught: () => void) => void;
  busy: boolean;
  /** Says what was last taught, and offers to take it back. */
  notice: VNode;
}

export function useTeaching(model: ModelInfo, onChange: () => void): Teaching {
  const { run, busy, error } = useActions();
  const [last, setLast] = useState<{ name: string; target: string; number: number; flags: Flag[] }>();

  const teach: Teaching['teach'] = (pair, onTaught) =>
    run(async () => {
      const { corrections, flags } = await call('teach', { model, body: { pairs: [pair] } });
      setLast({ ...corrections[0], name: model.name, flags: flags?.[0] ?? [] });
      onTaught();
      onChange();
    });
  const undo = (number: number): void =>
    run(async () => {
      setLast(undefined);
      await call('undo', { model, body: { numbers: [number] } });
      onChange();
    });

  const notice = (
    <div role="status">
      {last?.name === model.name && (
        <p class="notice">
          <span>
            Learnt: <bdi>{last.target}</bdi>
            <Flags flags={last.flags} />
          </span>
          <button onClick={() => undo(last.number)}>Undo</button>
        </p>
      )}
      <Problem error={error} />
    </div>
  );
  return { teach, busy, notice };
}
