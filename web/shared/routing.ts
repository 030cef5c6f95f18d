import { useEffect, useState } from 'preact/hooks';

export const VIEWS = ['Translate', 'Jobs', 'Glossary', 'Corrections', 'Report', 'Train'] as const;
export type View = (typeof VIEWS)[number];

export const hashOf = (view: View): string => `#${view.toLowerCase()}`;

export const hashOfJob = (model: { name: string }, id: string): string =>
  `${hashOf('Jobs')}?${new URLSearchParams({ model: model.name, id })}`;

/** What the address asks for. A job has its own, so that it can be reloaded, or opened in another tab. */
export function usePlace(): { view: View; job?: { model: string; id: string } } {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = (): void => setHash(location.hash);
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  const [name, query] = hash.split('?');
  const { model, id } = Object.fromEntries(new URLSearchParams(query));
  return {
    view: VIEWS.find((view) => hashOf(view) === name) ?? 'Translate',
    job: model && id ? { model, id } : undefined,
  };
}
