/** Gets edits to the server. Each is in the browser's storage from its keystroke until the server has it on the disk. */
import type { Changes } from '../../../src/server/jobs/schemas.ts';
import type { Edit } from '../../../src/server/jobs/shared/edits.ts';
import { type Connection, RETRY_MS } from './connection.ts';

/** In milliseconds: how long keystrokes are gathered, and how often other tabs' edits are asked for. */
export const GATHER_MS = 250;
const POLL_MS = 2000;
const MOST_AT_ONCE = 2000;

type Place = Pick<Connection, 'id' | 'storage'>;

function storedKeys({ id, storage }: Place): string[] {
  const keys = Array.from({ length: storage.length }, (_, at) => storage.key(at) ?? '');
  return keys.filter((key) => key.startsWith(`edit ${id} `));
}

export function forgetUnsaved(place: Place): void {
  for (const key of storedKeys(place)) place.storage.removeItem(key);
}

export class Saver {
  error?: Error;
  /** By their keys in the storage. */
  readonly unsaved = new Map<string, Edit>();
  private readonly connection: Connection;
  private readonly hear: (changes?: Changes) => void;
  private since: string;
  private isSending = false;
  private isClosed = false;
  private due = Infinity;
  private timer?: ReturnType<typeof setTimeout>;

  /** It takes over whatever earlier pages have left unsaved. `hear` is given nothing after a failure. */
  constructor(connection: Connection, since: string, hear: (changes?: Changes) => void) {
    this.connection = connection;
    this.since = since;
    this.hear = hear;
    for (const key of storedKeys(connection)) {
      const text = connection.storage.getItem(key);
      if (text) this.unsaved.set(key, JSON.parse(text) as Edit);
    }
    this.sendIn(0);
  }

  save(edits: readonly Edit[], delay: number): void {
    for (const edit of edits) {
      const key = `edit ${this.connection.id} ${edit.row} ${edit.writer}`;
      this.unsaved.set(key, edit);
      try {
        this.connection.storage.setItem(key, JSON.stringify(edit));
      } catch {
        // The storage is full or forbidden, which leaves the server, and the question before the page closes.
      }
    }
    this.sendIn(delay);
  }

  /** It goes on until all is saved. */
  close(): void {
    this.isClosed = true;
  }

  sendIn(delay: number): void {
    if (Date.now() + delay >= this.due) return;
    this.due = Date.now() + delay;
    if (this.isSending) return;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.send(), delay);
  }

  private async send(): Promise<void> {
    const isDeleted = (this.error as { status?: number } | undefined)?.status === 404;
    if (this.isClosed && (this.unsaved.size === 0 || isDeleted)) return;
    const { storage } = this.connection;
    const sent = [...this.unsaved].slice(0, MOST_AT_ONCE);
    [this.isSending, this.due] = [true, Infinity];
    let changes: Changes | undefined;
    try {
      changes = await this.connection.call('saveEdits', {
        edits: sent.map(([, edit]) => edit),
        since: this.since,
      });
      [this.since, this.error] = [changes.revision, undefined];
      for (const [key, edit] of sent) {
        if (this.unsaved.get(key) === edit) this.unsaved.delete(key);
        if (storage.getItem(key) === JSON.stringify(edit)) storage.removeItem(key);
      }
    } catch (error) {
      this.error = error as Error;
    }
    const wanted = Math.min(this.due - Date.now(), this.unsaved.size > 0 ? GATHER_MS : POLL_MS);
    [this.isSending, this.due] = [false, Infinity];
    this.sendIn(changes ? Math.max(0, wanted) : RETRY_MS);
    this.hear(changes);
  }
}
