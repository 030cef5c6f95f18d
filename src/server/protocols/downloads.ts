import { randomUUID } from 'node:crypto';
import type { Hono } from 'hono';
import { sum } from '../../base/lists.ts';
import type { Env } from '../bodies.ts';
import { Refusal } from '../errors.ts';
import { LIMITS } from '../limits.ts';

const KEPT_MINUTES = 10;
const MOST_FILES = 1000;

interface Download {
  name: string;
  bytes: Uint8Array;
}

/** Files that wait in memory to be fetched. An address cannot be guessed, so it needs no key. */
export class Downloads {
  private readonly path: string;
  private readonly files = new Map<string, Download>();

  constructor(app: Hono<Env>, path: string) {
    this.path = path;
    app.get(`${path}/:id/:name`, (c) => {
      const file = this.files.get(c.req.param('id'));
      if (!file) throw new Refusal(404, `there is no such file. One is kept for ${KEPT_MINUTES} minutes`);
      // Never shown, or an uploaded page could run scripts as the workbench.
      const headers = { 'content-type': 'application/octet-stream', 'content-disposition': 'attachment' };
      return c.body(file.bytes as Uint8Array<ArrayBuffer>, 200, headers);
    });
  }

  /** Gives the file's path. The oldest files make room for it. */
  offer(file: Download): string {
    let bytes = sum([file, ...this.files.values()].map((one) => one.bytes.length));
    for (const [id, old] of this.files) {
      if (bytes <= LIMITS.uploadBytes && this.files.size < MOST_FILES) break;
      bytes -= old.bytes.length;
      this.files.delete(id);
    }
    const id = randomUUID();
    this.files.set(id, file);
    setTimeout(() => this.files.delete(id), KEPT_MINUTES * 60_000).unref();
    return `${this.path}/${id}/${encodeURIComponent(file.name)}`;
  }
}
