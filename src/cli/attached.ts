import { Option } from 'commander';
import type { AttachedMemory } from '../memory/attached.ts';
import type { Manifest } from '../model/manifest.ts';
import { collect } from './options.ts';

export const tmOption = (): Option =>
  new Option(
    '--tm <file>',
    "a further memory for this job, in any corpus format, ahead of the model's own (may be repeated)",
  ).argParser(collect);

export async function readAttached(
  { tm, encoding }: { tm?: string[]; encoding?: string },
  { from, to }: Manifest,
): Promise<AttachedMemory | undefined> {
  if (!tm) return undefined;
  const { readMemory } = await import('../formats/corpora/attach.ts');
  return readMemory(tm, { from, to, encoding, note: console.error });
}
