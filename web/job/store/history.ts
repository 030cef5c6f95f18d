import type { Content } from './sheet.ts';

export interface Change {
  row: number;
  before: Content;
  after: Content;
}

/** Keys in one row that follow each other within so many milliseconds are undone together. */
const BURST_MS = 1000;

/** The steps that can be undone and redone. */
export class History {
  readonly done: Change[][] = [];
  readonly undone: Change[][] = [];
  private typedAt = -Infinity;

  add(step: Change[], isTyping: boolean): void {
    const last = this.done.at(-1)?.[0];
    if (isTyping && last?.row === step[0].row && Date.now() - this.typedAt < BURST_MS)
      last.after = step[0].after;
    else this.done.push(step);
    this.typedAt = isTyping ? Date.now() : -Infinity;
    this.undone.length = 0;
  }

  /** Gives the changes that take the last step of `list` back. */
  reverse(list: 'done' | 'undone'): Change[] {
    const step = this[list].pop()?.map(({ row, before, after }) => ({ row, before: after, after: before }));
    if (step) this[list === 'done' ? 'undone' : 'done'].push(step);
    this.typedAt = -Infinity;
    return step ?? [];
  }
}
