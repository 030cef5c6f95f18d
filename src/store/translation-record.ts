/** The small file beside a translation that says who made each entry, and from which source. It holds no text. */
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { z } from 'zod';
import { UserError } from '../base/errors.ts';
import { writeAtomically } from '../io/atomic-file.ts';
import { sameAs } from '../io/permissions.ts';
import { readText, readWhole } from '../io/text-file.ts';
import { isSameLanguage } from '../text/languages/language-code.ts';

/** An entry, or a whole file, by the digests of its two sides. */
export interface Version {
  source: string;
  translation: string;
}

export interface Made extends Version {
  /** A `draft` came back from a CAT tool unapproved. It is not learnt, nor replaced: a person may have worked on it. */
  by: 'machine' | 'draft' | 'person';
  /** The newer source that it was last found to be stale against. */
  seen?: string;
}

/** A file has one for each language that it was translated into. */
export interface TranslationRecord {
  from: string;
  to: string;
  /** A person who changes any byte has made the file. */
  file: Made;
  entries: Map<string, Made>;
  /** The digest of what `merge` wrote, which a job can make again. */
  merged?: string;
  /** That of the anchors which other files linked to. */
  anchors?: string;
}

const FORMAT = 1;
const made = [z.enum(['machine', 'draft', 'person']), z.string(), z.string(), z.string().optional()] as const;
const stored = z.object({
  format: z.literal(FORMAT),
  translations: z.array(
    z.object({
      from: z.string(),
      to: z.string(),
      merged: z.string().optional(),
      anchors: z.string().optional(),
      file: z.tuple(made),
      entries: z.array(z.tuple([z.string(), ...made])),
    }),
  ),
});

/** Hidden, and of no format's extension, so that no build takes it for a resource. */
export const recordPath = (path: string): string => join(dirname(path), `.${basename(path)}.tsuji`);

export class Digest {
  private readonly hash = createHash('sha256');

  add(content: string | Uint8Array): this {
    this.hash.update(content);
    return this;
  }

  toString(): string {
    return this.hash.digest('hex').slice(0, 12);
  }
}

export const digestOf = (content: string | Uint8Array): string => new Digest().add(content).toString();

/**
 * Who has made what is there now, and from which source. What is not known to be the machine's is a person's.
 * One who changes a translation is taken to have read the source that the last run saw, and no later one.
 */
export function standingOf(old: Made | undefined, now: Version, isConfirmed = false): Made {
  const isSame = old?.translation === now.translation;
  const source = isSame ? old.source : (old?.seen ?? old?.source ?? now.source);
  return {
    by: isSame && !isConfirmed ? old.by : 'person',
    source,
    translation: now.translation,
    seen: source === now.source ? undefined : now.source,
  };
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Those of the translation at `path`. */
export function readRecords(path: string): TranslationRecord[] {
  const file = recordPath(path);
  if (!existsSync(file) || !existsSync(path)) return [];
  const value = parse(readText(file));
  const { data } = stored.safeParse(value);
  if (!data) {
    throw new UserError(
      z.object({ format: z.number().gt(FORMAT) }).safeParse(value).success
        ? `${file} was written by a newer tsuji. Upgrade`
        : `${file} is damaged. Restore it, or delete it, and all of ${path} will count as a person's work`,
    );
  }
  const madeOf = ([by, source, translation, seen]: [Made['by'], string, string, string?]): Made => ({
    by,
    source,
    translation,
    seen,
  });
  return data.translations.map(({ file: whole, entries, ...head }) => ({
    ...head,
    file: madeOf(whole),
    entries: new Map(entries.map(([key, ...rest]) => [key, madeOf(rest)])),
  }));
}

export const readRecord = (path: string, to: string): TranslationRecord | undefined =>
  readRecords(path).find((record) => isSameLanguage(record.to, to));

/** An entry has a line to itself, for version control. */
export async function writeRecords(path: string, records: TranslationRecord[]): Promise<void> {
  const fields = ({ by, source, translation, seen }: Made): string[] => [
    by,
    source,
    translation,
    ...(seen ? [seen] : []),
  ];
  const translations = records.map(({ from, to, merged, anchors, file, entries }) => {
    const head = JSON.stringify({ from, to, merged, anchors, file: fields(file) }).slice(0, -1);
    const lines = Array.from(entries, ([key, entry]) => `\n${JSON.stringify([key, ...fields(entry)])}`);
    return `\n${head},"entries":[${lines.join(',')}\n]}`;
  });
  const text = `{"format":${FORMAT},"translations":[${translations.join(',')}]}\n`;
  const file = recordPath(path);
  if (!existsSync(file) || readWhole(file).toString() !== text)
    await writeAtomically(file, text, sameAs([path]));
}
