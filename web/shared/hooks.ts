import { useEffect, useRef, useState } from 'preact/hooks';

export interface Loaded<T> {
  /** The last answer, which stays while the next is awaited. */
  value?: T;
  error?: Error;
  reload: () => void;
}

/** How long typing must rest before the server is asked, in milliseconds. */
export const TYPING_PAUSE = 120;

/** Loads again whenever `inputs` change. An answer that has been overtaken is dropped. */
export function useLoaded<T>(
  load: (signal: AbortSignal) => Promise<T>,
  inputs: unknown[],
  delay = 0,
): Loaded<T> {
  const [state, setState] = useState<{ value?: T; error?: Error }>({});
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const timer = setTimeout(() => {
      load(signal).then(
        (value) => signal.aborted || setState({ value }),
        (error: Error) => signal.aborted || setState(({ value }) => ({ value, error })),
      );
    }, delay);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [...inputs, attempt]);
  return { ...state, reload: () => setAttempt((before) => before + 1) };
}

/** State that outlives a reload, for as long as the tab is open. */
export function useKept<T>(name: string, first: T): [T, (value: T) => void] {
  const [value, setValue] = useState(
    () => (JSON.parse(sessionStorage.getItem(name) ?? 'null') as T) ?? first,
  );
  const keep = (next: T): void => {
    setValue(next);
    try {
      sessionStorage.setItem(name, JSON.stringify(next));
    } catch {
      // It is too large, and an older value must not come back in its place.
      sessionStorage.removeItem(name);
    }
  };
  return [value, keep];
}

export interface Actions {
  run: (action: () => Promise<unknown>) => void;
  busy: boolean;
  error?: Error;
}

/** Runs what the user asks for, one after another, and keeps the last failure. */
export function useActions(): Actions {
  const queue = useRef<Promise<unknown>>(Promise.resolve());
  const [waiting, setWaiting] = useState(0);
  const [error, setError] = useState<Error>();
  const run: Actions['run'] = (action) => {
    setError(undefined);
    setWaiting((count) => count + 1);
    queue.current = queue.current
      .then(action)
      .catch(setError)
      .finally(() => setWaiting((count) => count - 1));
  };
  return { run, busy: waiting > 0, error };
}
