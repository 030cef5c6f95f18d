import type { Term } from '../../src/check/terms/term.ts';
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
  added: Term[],
  removed?: Term,
): Promise<number> {
  const { entries } = await call('glossary', { model });
  const others = entries.filter(
    ({ source, target }) => source !== removed?.source || target !== removed.target,
  );
  // The server lets each new term replace its rivals.
  const saved = await call('setGlossary', { model, body: { entries: [...others, ...added] } });
  return others.length + added.length - saved.entries.length;
}
