import { Option } from 'commander';
import type { AttachedMemory } from '../memory/attached.ts';
import type { Manifest } from '../model/manifest.ts';
import type { TranslatorOptions } from '../translate/translator.ts';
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

export const glossaryOption = (): Option =>
  new Option(
    '--glossary <file>',
    "terms to use beside the model's own: CSV, TSV, xlsx, TBX or a glossary.json",
  );

export interface JobFiles {
  glossary?: string;
  tm?: string[];
  encoding?: string;
}

/** What `--glossary` and `--tm` add to a model for one job. */
export async function readJobFiles(
  options: JobFiles,
  manifest: Manifest,
): Promise<Pick<TranslatorOptions, 'glossary' | 'attached'>> {
  const { glossary: path, encoding } = options;
  const attached = await readAttached(options, manifest);
  if (path === undefined) return { attached };
  const { readGlossary } = await import('../formats/glossaries/index.ts');
  const { from, to } = manifest;
  return { attached, glossary: await readGlossary(path, { from, to, encoding, note: console.error }) };
}
