/** Keeps the model's proposals and the checker's flags up to date: the rows in sight first, and then all the rest. */
import { range } from '../../../src/base/lists.ts';
import { flatText } from '../../../src/server/jobs/shared/pieces.ts';
import { type Connection, RETRY_MS } from './connection.ts';
import type { Sheet } from './sheet.ts';

/** A batch that somebody waits for is small, since a completion may wait behind it. */
const BATCH = { urgent: 4, background: 24, characters: 1500 };
/** The current row and those that follow it. */
const NEXT_ROWS = 2;

type Lane = 'urgent' | 'background';

export interface Attention {
  current: number;
  inSight: readonly number[];
}

export class Reviewer {
  error?: Error;
  private readonly sheet: Sheet;
  private readonly connection: Connection;
  private readonly attention: Attention;
  private readonly onChange: () => void;
  /** Counts the changes to the model, and for each row, the count at which it was last reviewed. */
  private edition = 1;
  private readonly reviewedAt: Int32Array;
  private readonly underWay = new Set<number>();
  private readonly busy = new Set<Lane>();
  private timer?: ReturnType<typeof setTimeout>;
  private isClosed = false;

  constructor(sheet: Sheet, connection: Connection, attention: Attention, onChange: () => void) {
    this.sheet = sheet;
    this.connection = connection;
    this.attention = attention;
    this.onChange = onChange;
    this.reviewedAt = new Int32Array(sheet.rows.length);
  }

  /** The model has changed. */
  startOver(): void {
    this.edition++;
    this.wake();
  }

  wake(delay = 0): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      for (const lane of ['urgent', 'background'] as const) void this.work(lane);
    }, delay);
  }

  close(): void {
    this.isClosed = true;
  }

  /** It has no translation at all, or a text that has not been checked. */
  private isBare(at: number): boolean {
    const { state, proposal } = this.sheet.shown(at);
    return state === 'waiting' || (!proposal && !this.sheet.isChecked(at));
  }

  private choose(lane: Lane): number[] {
    const { sheet, attention } = this;
    const { length } = sheet.rows;
    const onward = (count: number): number[] => range(count).map((nth) => (attention.current + nth) % length);
    const isBare = (at: number): boolean => this.isBare(at);
    const isStale = (at: number): boolean => this.reviewedAt[at] < this.edition || isBare(at);
    const passes: [readonly number[], typeof isBare][] =
      lane === 'urgent'
        ? [
            [onward(NEXT_ROWS), isStale],
            [attention.inSight, isBare],
          ]
        : [
            [attention.inSight, isStale],
            [onward(length), (at) => sheet.shown(at).state === 'waiting'],
            [onward(length), isStale],
          ];
    const chosen = new Set<number>();
    let characters = 0;
    for (const [rows, isWanted] of passes) {
      for (const at of rows) {
        if (this.underWay.has(at) || chosen.has(at) || sheet.rows[at].locked || !isWanted(at)) continue;
        // The other lane leaves these to the quick one.
        if (
          lane === 'background' &&
          (onward(NEXT_ROWS).includes(at) || (isBare(at) && attention.inSight.includes(at)))
        )
          continue;
        characters += flatText(sheet.rows[at].source).length;
        if (chosen.size === BATCH[lane] || (chosen.size > 0 && characters > BATCH.characters))
          return [...chosen];
        chosen.add(at);
      }
    }
    return [...chosen];
  }

  private async work(lane: Lane): Promise<void> {
    if (this.busy.has(lane) || this.isClosed) return;
    const batch = this.choose(lane);
    if (batch.length === 0) return;
    const isRenewal =
      lane === 'background' && !batch.some((at) => this.isBare(at) || this.attention.inSight.includes(at));
    const began = Date.now();
    this.busy.add(lane);
    for (const at of batch) this.underWay.add(at);
    this.error = await this.review(batch, lane).then(
      () => undefined,
      (error: Error) => error,
    );
    for (const at of batch) this.underWay.delete(at);
    this.onChange();
    // Going over a long job again after each lesson must not keep a processor busy.
    const rest = this.error ? RETRY_MS : isRenewal ? Date.now() - began : 0;
    setTimeout(() => {
      this.busy.delete(lane);
      void this.work(lane);
      if (lane === 'background') void this.work('urgent');
    }, rest);
  }

  private async review(batch: number[], lane: Lane): Promise<void> {
    const { sheet, edition } = this;
    const isModels = (at: number): boolean =>
      sheet.shown(at).state === 'waiting' || !!sheet.shown(at).proposal;
    const rows = batch.filter(isModels);
    const drafts = batch
      .filter((at) => !isModels(at))
      .map((row) => ({ row, target: sheet.shown(row).target }));
    const { proposals, flags } = await this.connection.call('review', {
      rows,
      drafts,
      background: lane === 'background',
    });
    for (const proposal of proposals) sheet.propose(proposal);
    drafts.forEach(({ row, target }, at) => sheet.flag(row, target, flags[at]));
    for (const at of batch) this.reviewedAt[at] = edition;
  }
}
