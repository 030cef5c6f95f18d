import { useEffect } from 'preact/hooks';
import type { Training } from '../../src/server/api.ts';
import { call } from '../shared/client.ts';
import { useKept, useLoaded } from '../shared/hooks.ts';

const POLL_MS = 500;
const LOST =
  'The server stopped before this page saw the training end. If the model is not in the list above, train it again.';

/** The server's trainings, oldest first, and any that it has forgotten by stopping. */
export function useTrainings(onReady: () => void): {
  trainings: Training[];
  error?: Error;
  reload: () => void;
} {
  const { value, error, reload } = useLoaded((signal) => call('trainings', { signal }), []);
  const [trainings, setTrainings] = useKept<Training[]>('trainings', []);
  useEffect(() => {
    if (!value) return;
    const lost = trainings
      .filter(({ name }) => value.trainings.every((other) => other.name !== name))
      .map((one): Training => (one.state === 'running' ? { ...one, state: 'failed', error: LOST } : one));
    setTrainings([...lost, ...value.trainings]);
  }, [value]);

  const isRunning = trainings.some(({ state }) => state === 'running');
  useEffect(() => {
    const timer = isRunning ? setTimeout(reload, POLL_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isRunning, value, error]);
  const ended = trainings.flatMap(({ name, state }) => (state === 'running' ? [] : name)).join();
  useEffect(() => {
    if (ended) onReady();
  }, [ended]);
  return { trainings, error, reload };
}
