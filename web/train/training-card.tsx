import type { VNode } from 'preact';
import type { Training } from '../../src/server/api.ts';
import { duration } from '../shared/format.ts';
import { Notes, Problem } from '../shared/parts.tsx';

const STATES: Record<Training['state'], string> = {
  running: 'Training…',
  done: 'Ready',
  failed: 'Failed',
  cancelled: 'Stopped',
};

export function TrainingCard(props: { training: Training; onUse: () => void; onStop: () => void }): VNode {
  const { name, state, stages, notes, error } = props.training;
  return (
    <section class="card training" aria-label={`Training of ${name}`}>
      <div class="row spread">
        <h3>
          <bdi>{name}</bdi>{' '}
          <span class={`badge ${state}`} role="status">
            {STATES[state]}
          </span>
        </h3>
        {state === 'running' && <button onClick={props.onStop}>Stop</button>}
        {state === 'done' && (
          <button class="primary" onClick={props.onUse}>
            Use this model
          </button>
        )}
      </div>
      <ol class="stages">
        {stages.map(({ stage, done, total, seconds, secondsLeft, finished }, at) => (
          <li key={at}>
            <span>{stage}</span>
            <progress aria-label={stage} max={1} value={finished ? 1 : done / Math.max(total, 1)} />
            <span class="hint number">
              {state === 'running' && !finished && secondsLeft
                ? `${duration(secondsLeft)} left`
                : duration(seconds)}
            </span>
          </li>
        ))}
      </ol>
      <Notes notes={notes} />
      <Problem error={error === undefined ? undefined : new Error(error)} />
    </section>
  );
}
