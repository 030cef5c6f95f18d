import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { Arc, ModelInfo, RequestOf } from '../../src/server/api.ts';
import type { Translation } from '../../src/translate/output/translation.ts';
import { call } from '../shared/client.ts';
import { type Loaded, TYPING_PAUSE, useLoaded } from '../shared/hooks.ts';

/** A translated line or lattice. */
export interface Segment {
  translation: Translation;
  weights: Record<string, number>;
  arcs?: Arc[];
}

export const TEXT = 'text';
const LINES_AT_ONCE = 20;

async function translateLattices(
  model: ModelInfo,
  text: string,
  format: string,
  signal: AbortSignal,
): Promise<Segment[]> {
  const { lattices, weights } = await call('lattice', {
    model,
    body: { text, format } as RequestOf<'lattice'>,
    signal,
  });
  return lattices.map(({ arcs, translations }) => ({ translation: translations[0], weights, arcs }));
}

/** Translates as the user types. Only changed lines are sent, and a long text appears bit by bit. */
export function useSegments(
  model: ModelInfo,
  text: string,
  format: string,
): Omit<Loaded<unknown>, 'value'> & { segments: Segment[]; busy: boolean } {
  const known = useMemo(() => new Map<string, Segment>(), [model]);
  const [segments, setSegments] = useState<Segment[]>([]);
  // One model must not be taught what another wrote.
  useLayoutEffect(() => setSegments([]), [model.name, format]);

  async function translateLines(signal: AbortSignal): Promise<void> {
    const lines = text.split('\n');
    const wanted = new Set(lines);
    for (const line of known.keys()) if (!wanted.has(line)) known.delete(line);
    const missing = [...wanted].filter((line) => !known.has(line));
    do {
      const batch = missing.splice(0, LINES_AT_ONCE);
      if (batch.length > 0) {
        const body = { text: batch.join('\n') };
        const { lines: found, weights } = await call('explain', { model, body, signal });
        batch.forEach((line, at) => known.set(line, { translation: found[at][0], weights }));
      }
      setSegments((before) => lines.flatMap((line, at) => known.get(line) ?? before.at(at) ?? []));
    } while (missing.length > 0);
  }

  const request = useMemo(() => ({}), [model, text, format]);
  const { value, error, reload } = useLoaded(
    async (signal) => {
      if (!text.trim()) setSegments([]);
      else if (format === TEXT) await translateLines(signal);
      else setSegments(await translateLattices(model, text, format, signal));
      return request;
    },
    [request],
    TYPING_PAUSE,
  );
  return { segments, error, reload, busy: value !== request && !error };
}
