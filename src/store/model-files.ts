/** Which files are a model's. It goes by their names, so that it holds for a damaged model too. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { namesIn } from '../io/folders.ts';
import { type Permissions, sameAs } from '../io/permissions.ts';
import { readWhole } from '../io/text-file.ts';
import { CORRECTIONS_FILE } from '../memory/corrections/history.ts';
import { MODEL_KIND } from '../model/manifest.ts';
import { GLOSSARY_FILE } from '../model/model-glossary.ts';

export const MANIFEST_FILE = 'manifest.json';

/** The names that `saveModel` gives. No other file in the folder is ever deleted. */
export const PART_FILE = /^([a-z0-9-]+)-[0-9a-f]{16}\.bin$|^\.tsuji-[0-9a-f-]+\.tmp$/;

/** In any letter case, which many file systems ignore. */
export function isModelFile(name: string): boolean {
  const lower = name.toLowerCase();
  return PART_FILE.test(lower) || [MANIFEST_FILE, CORRECTIONS_FILE, GLOSSARY_FILE].includes(lower);
}

export const modelPaths = (folder: string): string[] =>
  namesIn(folder)
    .filter(isModelFile)
    .map((name) => join(folder, name));

/** The file of a part, found without the manifest. */
export function findPart(folder: string, part: string): string | undefined {
  const name = namesIn(folder).find((one) => PART_FILE.exec(one)?.[1] === part);
  return name && join(folder, name);
}

export function holdsModelFiles(folder: string): boolean {
  if (findPart(folder, 'source') && findPart(folder, 'target')) return true;
  const manifest = join(folder, MANIFEST_FILE);
  return existsSync(manifest) && readWhole(manifest).includes(`"${MODEL_KIND}"`);
}

/** What the manifest and every part allow: the limit for any file that joins or replaces them. */
export function modelPermissions(folder: string): Permissions {
  const parts = namesIn(folder).filter((name) => PART_FILE.exec(name)?.[1]);
  return sameAs([MANIFEST_FILE, ...parts].map((name) => join(folder, name)));
}
