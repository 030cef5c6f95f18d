/**
 * A job on the disk, which only its owner may read: its files as they came, its rows, and a log of what has
 * happened to them. A record is one write that starts a new line, so a torn one spoils no other.
 */
import { randomBytes } from 'node:crypto';
import { fsyncSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { UserError } from '../../base/errors.ts';
import { VERSION } from '../../base/version.ts';
import { writeAtomically } from '../../io/atomic-file.ts';
import { withFile } from '../../io/buffer-file.ts';
import { fileError } from '../../io/file-errors.ts';
import { makeFolder } from '../../io/folders.ts';
import { PRIVATE } from '../../io/permissions.ts';
import { stampOf } from '../../io/text-file.ts';
import { pair } from '../api-schemas.ts';
import * as j from './schemas.ts';
import type { Row } from './shared/pieces.ts';

export const JOB_ID = /^[0-9a-f]{16}$/;
const JOB_KIND = 'tsuji-job';
const JOB_FORMAT = 1;
const [JOB_FILE, LOG_FILE] = ['job.json', 'log.jsonl'];

const versionSchema = z.object({ kind: z.literal(JOB_KIND), format: z.int() });
const contentSchema = z.object({ header: j.header, rows: z.array(j.row) });
const recordSchema = z.object({
  time: z.string(),
  edits: z.array(j.edit).optional(),
  proposals: z.array(j.proposal).optional(),
  /** The correction that each of these rows now has among the model's, if any, or is about to have. */
  lessons: z
    .array(
      z.object({
        row: z.int(),
        lesson: pair.extend({ time: z.string(), isPlanned: z.boolean().optional() }).optional(),
      }),
    )
    .optional(),
});

export type JobRecord = z.output<typeof recordSchema>;
export interface JobContent {
  header: j.JobHeader;
  rows: Row[];
}

function parsed<Schema extends z.ZodType>(schema: Schema, text: string): z.output<Schema> | undefined {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

const lineOf = (record: JobRecord): string => `\n${JSON.stringify(record)}`;

export class JobFolder {
  private readonly path: string;

  constructor(path: string) {
    this.path = path;
  }

  /** Gives the job's id. It is written aside and renamed, so that there is never half a job. */
  static async create(parent: string, content: JobContent, originals: Uint8Array[]): Promise<string> {
    const id = randomBytes(8).toString('hex');
    const aside = join(parent, `.${id}`);
    for (const folder of [parent, aside]) makeFolder(folder, PRIVATE);
    const write = (name: string, data: string | ArrayBufferLike): Promise<void> =>
      writeAtomically(join(aside, name), data, PRIVATE);
    try {
      // The model may stand in a repository, and a client's text must not be committed with it.
      await write('.gitignore', '*\n');
      for (const [at, bytes] of originals.entries())
        await write(`original-${at}`, new Uint8Array(bytes).buffer);
      await write(
        JOB_FILE,
        JSON.stringify({ kind: JOB_KIND, format: JOB_FORMAT, writtenBy: VERSION, ...content }),
      );
      await write(LOG_FILE, lineOf({ time: content.header.created }));
      renameSync(aside, join(parent, id));
    } finally {
      rmSync(aside, { recursive: true, force: true });
    }
    return id;
  }

  /** Changes whenever anyone writes to the job. */
  get stamp(): string {
    return stampOf(join(this.path, LOG_FILE));
  }

  get changed(): string {
    return statSync(this.path).mtime.toISOString();
  }

  readContent(): JobContent {
    const text = this.read(JOB_FILE).toString();
    const { format = JOB_FORMAT } = parsed(versionSchema, text) ?? {};
    if (format > JOB_FORMAT)
      throw new UserError(
        `this job has format ${format}, and this tsuji reads up to ${JOB_FORMAT}. Upgrade tsuji`,
      );
    const content = parsed(contentSchema, text);
    if (!content) throw new UserError('this job is damaged. Open its files again');
    return content;
  }

  readOriginal(file: number): Uint8Array {
    return this.read(`original-${file}`);
  }

  /** Oldest first. What a crash tore was never acknowledged, and is passed over. */
  readLog(): JobRecord[] {
    const lines = this.read(LOG_FILE).toString().split('\n');
    return lines.flatMap((line) => parsed(recordSchema, line) ?? []);
  }

  /** A record of edits is on the disk when this returns. The rest can be made again. */
  append(record: JobRecord): void {
    this.write(LOG_FILE, 'a', lineOf(record), record.edits !== undefined);
  }

  replaceLog(records: JobRecord[]): void {
    const aside = `.${LOG_FILE}`;
    this.write(aside, 'w', records.map(lineOf).join(''), true);
    renameSync(join(this.path, aside), join(this.path, LOG_FILE));
  }

  delete(): void {
    rmSync(this.path, { recursive: true, force: true, maxRetries: 3 });
  }

  private read(name: string): Buffer {
    try {
      return readFileSync(join(this.path, name));
    } catch (error) {
      throw fileError(error, 'read', `the job's ${name}`);
    }
  }

  private write(name: string, flags: 'a' | 'w', text: string, isDurable: boolean): void {
    try {
      withFile(join(this.path, name), flags, (file) => {
        writeFileSync(file, text);
        if (isDurable) fsyncSync(file);
      });
    } catch (error) {
      throw fileError(error, 'write', 'the job');
    }
  }
}
