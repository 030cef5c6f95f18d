/** An open job, and all that a user can do to it. It knows nothing of the page that shows it. */
import { range } from '../../../src/base/lists.ts';
import type { RequestOf, ResponseOf } from '../../../src/server/api.ts';
import type { Changes, JobHeader } from '../../../src/server/jobs/schemas.ts';
import type { Edit } from '../../../src/server/jobs/shared/edits.ts';
import {
  LINES,
  type Piece,
  plainText,
  type Row,
  samePieces,
  tagFault,
} from '../../../src/server/jobs/shared/pieces.ts';
import type { Connection } from './connection.ts';
import { type Filter, isDone, KINDS, NO_FILTER, patternOf, replaceIn } from './filter.ts';
import { type Change, History } from './history.ts';
import { Reviewer } from './reviewer.ts';
import { GATHER_MS, Saver } from './saver.ts';
import { type Content, sameContent, Sheet } from './sheet.ts';

/** Nobody has read a translation that has been before them for fewer milliseconds. */
export const READING_MS = 400;

export class JobStore {
  readonly header: JobHeader;
  readonly sheet: Sheet;
  readonly saver: Saver;
  readonly reviewer: Reviewer;
  readonly history = new History();
  current = 0;
  inSight: readonly number[] = [];
  filter = NO_FILTER;
  /** What came of the user's last action, if that needs saying. */
  notice = '';
  warning?: string;
  /** Changes whenever the model does. */
  edition: string;
  private readonly connection: Connection;
  private readonly listeners = new Set<() => void>();
  private readonly sources: string[];
  /** The current row's target, and when it appeared if that was not the user's doing. */
  private sight: { target: Piece[]; since: number };

  private constructor(connection: Connection, job: ResponseOf<'job'>) {
    this.connection = connection;
    this.header = job.header;
    this.edition = job.edition;
    this.sheet = new Sheet(job.rows);
    this.sources = job.rows.map(({ source, tags }) => plainText(source, tags));
    this.saver = new Saver(connection, job.revision, (changes) => this.hear(changes));
    this.reviewer = new Reviewer(this.sheet, connection, this, () => this.emit());
    for (const proposal of job.proposals) this.sheet.propose(proposal);
    this.sheet.add([...job.edits, ...this.saver.unsaved.values()]);
    this.current = this.nextToDo(-1) ?? 0;
    this.sight = { target: this.sheet.shown(this.current).target, since: Date.now() };
    this.reviewer.wake();
  }

  static async open(connection: Connection): Promise<JobStore> {
    return new JobStore(connection, await connection.call('job'));
  }

  close(): void {
    this.saver.close();
    this.reviewer.close();
  }

  /** Gives the way to stop listening. */
  listen(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** The rows that pass the filter. */
  found(): number[] {
    const [passes, pattern] = [KINDS[this.filter.kind], patternOf(this.filter)];
    return range(this.sources.length).filter((at) => {
      const shown = this.sheet.shown(at);
      return (
        passes(shown) &&
        (!pattern || shown.text.search(pattern) >= 0 || this.sources[at].search(pattern) >= 0)
      );
    });
  }

  progress(): { words: number; confirmed: number; waiting: number } {
    const progress = { words: 0, confirmed: 0, waiting: 0 };
    this.sheet.rows.forEach(({ words }, at) => {
      const shown = this.sheet.shown(at);
      progress.words += words;
      if (isDone(shown)) progress.confirmed += words;
      if (shown.state === 'waiting') progress.waiting++;
    });
    return progress;
  }

  setFilter(change: Partial<Filter>): void {
    this.filter = { ...this.filter, ...change };
    const found = this.found();
    this.go(found.includes(this.current) ? this.current : (found.at(0) ?? this.current));
  }

  setInSight(rows: readonly number[]): void {
    this.inSight = rows;
    this.reviewer.wake();
  }

  go(at: number, since = -Infinity): void {
    this.current = at;
    this.sight = { target: this.sheet.shown(at).target, since };
    this.notice = '';
    this.reviewer.wake();
    this.emit();
  }

  /** To the row before or after, among those that pass the filter. */
  step(by: 1 | -1): void {
    const found = this.found();
    this.go(
      (by > 0 ? found.find((at) => at > this.current) : found.findLast((at) => at < this.current)) ??
        this.current,
    );
  }

  say(notice: string): void {
    this.notice = notice;
    this.emit();
  }

  /** Makes the current row a draft. What `isTyping` is undone in bursts. */
  edit(target: Piece[], isTyping = false): void {
    this.change(new Map([[this.current, { target, confirmed: false }]]), isTyping);
  }

  /** Confirms exactly what the current row shows, and goes to the next that is to do. */
  confirm(): void {
    const { sheet, current } = this;
    const shown = sheet.shown(current);
    if (!isDone(shown)) {
      if (Date.now() - this.sight.since < READING_MS)
        return this.say('Not confirmed: this translation has only just appeared.');
      if (shown.text.trim() === '' && this.sources[current].trim() !== '')
        return this.say('Not confirmed: the translation is empty.');
      const fault = tagFault(sheet.rows[current], shown.target);
      if (fault) return this.say(`Not confirmed: the translation ${fault}.`);
      this.change(new Map([[current, { target: shown.target, confirmed: true }]]));
    }
    const next = this.nextToDo(current);
    if (next === undefined)
      this.say(
        `Every row${this.filter.kind === NO_FILTER.kind && !this.filter.query ? '' : ' that the filter shows'} is confirmed.`,
      );
    else this.go(next, Date.now());
  }

  /** Gives the current row back to the model. */
  reset(): void {
    this.change(new Map([[this.current, { confirmed: false }]]));
  }

  /** Ends a disagreement with another tab, for its text or for what the row shows. */
  settle(rival: Edit, isTaken: boolean): void {
    const { row, target } = rival;
    const before = this.sheet.contentOf(row);
    const after = isTaken ? { target, confirmed: false } : before;
    // Undoing brings back whichever text has gone.
    this.history.add([{ row, before: isTaken ? before : { target, confirmed: false }, after }], false);
    this.saver.save([this.sheet.write(row, after, [rival])], 0);
    this.go(row);
  }

  /** In the translations that pass the filter, or only in the current one. They become drafts. */
  replace(text: string, isEverywhere: boolean): void {
    const pattern = patternOf(this.filter);
    const contents = new Map<number, Content>();
    for (const at of !pattern ? [] : isEverywhere ? this.found() : [this.current]) {
      const before = this.sheet.shown(at).target;
      const target = replaceIn(before, pattern as RegExp, text);
      if (!samePieces(before, target)) contents.set(at, { target, confirmed: false });
    }
    const count = this.change(contents);
    if (!isEverywhere) this.step(1);
    this.say(`Replaced in ${count} ${count === 1 ? 'row' : 'rows'}.`);
  }

  undo(): void {
    this.takeBack(this.history.reverse('done'));
  }

  redo(): void {
    this.takeBack(this.history.reverse('undone'));
  }

  /** The translations as they are shown, a row to a line. Plain text keeps its blank lines. */
  text(): string {
    const { rows } = this.sheet;
    const gap = ({ file, line }: Row, before?: Row): number =>
      !before ? 0 : before.file === file && this.header.files[file].format === LINES ? line - before.line : 1;
    return rows.map((row, at) => '\n'.repeat(gap(row, rows[at - 1])) + this.sheet.shown(at).text).join('');
  }

  /** The rows go with the request, so that the file holds what is shown, saved or not. */
  export(format: RequestOf<'exportJob'>['format']): Promise<ResponseOf<'exportJob'>> {
    const rows = this.sheet.rows.map((_, at) => {
      const { target, state } = this.sheet.shown(at);
      return { target, confirmed: state === 'confirmed' };
    });
    return this.connection.call('exportJob', { format, rows });
  }

  private nextToDo(after: number): number | undefined {
    const open = this.found().filter((at) => !isDone(this.sheet.shown(at)));
    return open.find((at) => at > after) ?? open.at(0);
  }

  /** Gives the number of rows that it changed. */
  private change(contents: Map<number, Content>, isTyping = false): number {
    const step = Array.from(contents, ([row, after]) => ({
      row,
      before: this.sheet.contentOf(row),
      after,
    })).filter(({ row, before, after }) => !this.sheet.rows[row].locked && !sameContent(before, after));
    if (step.length === 0) return 0;
    this.history.add(step, isTyping);
    this.apply(step, isTyping ? GATHER_MS : 0);
    return step.length;
  }

  /** A row that another tab has changed since is left as it is. */
  private takeBack(step: Change[]): void {
    const own = step.filter(({ row, before }) => sameContent(before, this.sheet.contentOf(row)));
    if (own.length === 0) return;
    this.current = own[0].row;
    this.apply(own, 0);
  }

  private apply(step: Change[], delay: number): void {
    this.saver.save(
      step.map(({ row, after }) => this.sheet.write(row, after)),
      delay,
    );
    this.sight = { target: this.sheet.shown(this.current).target, since: -Infinity };
    this.notice = '';
    this.reviewer.wake(delay);
    this.emit();
  }

  private hear(changes?: Changes): void {
    if (changes) {
      this.sheet.add(changes.edits);
      this.warning = changes.warning;
      if (changes.edition !== this.edition) this.reviewer.startOver();
      else if (changes.edits.some(({ writer }) => writer !== this.sheet.writer)) this.reviewer.wake();
      this.edition = changes.edition;
    }
    this.emit();
  }

  private emit(): void {
    const { target } = this.sheet.shown(this.current);
    if (!samePieces(target, this.sight.target)) this.sight = { target, since: Date.now() };
    for (const listener of this.listeners) listener();
  }
}
