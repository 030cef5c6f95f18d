import type { Pair } from '../../src/memory/memory.ts';
import { call } from './client.ts';

/** One with no translation is left as it is. */
export const termOf = ({ source, target }: Pair): Pair => ({
  source: source.trim(),
  target: target.trim() || source.trim(),
});

/** Starts from the saved glossary, which another window may have changed. Gives how many terms it replaced. */
export async function changeGlossary(
  model: { name: string },
  added: Pair[],
  removed?: Pair,
): Promise<number> {
  const { entries } = await call('glossary', { model });
  const sources = new Set(added.map(({ source }) => source));
  const others = entries.filter(
    ({ source, target }) => source !== removed?.source || target !== removed.target,
  );
  const kept = others.filter(({ source }) => !sources.has(source));
  await call('setGlossary', { model, body: { entries: [...kept, ...added] } });
  return others.length - kept.length;
}
