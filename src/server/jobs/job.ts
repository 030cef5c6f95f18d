/** An open job. It keeps the model's corrections in step with its confirmed rows. */
import { randomBytes } from 'node:crypto';
import { UserError } from '../../base/errors.ts';
import { sum } from '../../base/lists.ts';
import { LONGEST_CORRECTION } from '../../memory/corrections/corrections.ts';
import type { Pair, StoredPair } from '../../memory/pairs.ts';
import type { Languages } from '../../memory/corrections/history.ts';
import type { Correction } from '../../store/correction-log.ts';
import { primaryLanguage } from '../../text/languages/language-code.ts';
import type { JobFolder, JobRecord } from './job-folder.ts';
import type { Changes, JobHeader, JobSummary, Proposal } from './schemas.ts';
import { type Edit, withEdit } from './shared/edits.ts';
import { isTag, lessonOf, type Piece, type Row } from './shared/pieces.ts';

/** What a job needs of its model. */
export interface Pupil extends Languages {
  readonly edition: { corrections: readonly Correction[] };
  teach(pairs: StoredPair[]): Correction[];
  undo(numbers: number[]): unknown;
}

/** A correction's number can shift when a line of its log is lost, so it is known by these. */
type Lesson = Pick<Correction, 'source' | 'target' | 'time'> & { isPlanned?: boolean };

/** A log with so many records more than the job has rows is written afresh when it is opened. */
const SPARE_RECORDS = 1000;

const samePair = (a?: Pair, b?: Pair): boolean => a?.source === b?.source && a?.target === b?.target;
const keyOf = ({ source, target, time }: Lesson): string => JSON.stringify([source, target, time]);
const withoutConfidence = (proposal?: Proposal): string => JSON.stringify({ ...proposal, confidence: 0 });

export class Job {
  readonly folder: JobFolder;
  readonly header: JobHeader;
  readonly rows: Row[];
  readonly proposals = new Map<number, Proposal>();
  /** That of its folder, when it last read or wrote there. */
  stamp: string;
  private readonly edits = new Map<number, readonly Edit[]>();
  private readonly lessons = new Map<number, Lesson>();
  /** Rows whose lessons may be out of date. */
  private readonly unsettled = new Set<number>();
  /** The rows of the edits since it was opened, in order. */
  private readonly history: number[] = [];
  private readonly opening = randomBytes(6).toString('hex');
  private lastEdited = '';

  constructor(folder: JobFolder) {
    this.folder = folder;
    ({ header: this.header, rows: this.rows } = folder.readContent());
    const records = folder.readLog();
    for (const record of records) this.apply(record);
    if (records.length > this.rows.length + SPARE_RECORDS) folder.replaceLog([this.snapshot()]);
    this.stamp = folder.stamp;
  }

  get summary(): Omit<JobSummary, 'id'> {
    return {
      name: this.header.name,
      changed: this.lastEdited || this.header.created,
      words: sum(this.rows.map(({ words }) => words)),
      confirmedWords: sum(this.rows.filter((_, at) => this.isDone(at)).map(({ words }) => words)),
    };
  }

  isDone(at: number): boolean {
    const { locked, given, isConfirmed } = this.rows[at];
    const edit = this.edits.get(at)?.[0];
    return !!(locked || (edit?.target ? edit.confirmed : given && isConfirmed));
  }

  /** The row, if it exists and has the tags that `target` names. */
  rowAt(at: number, target: readonly Piece[] = []): Row {
    const row = this.rows.at(at);
    if (!row) throw new UserError(`the job has no row ${at}`);
    if (target.some((piece) => isTag(piece) && piece >= row.tags.length))
      throw new UserError(`row ${at} has no such tag`);
    return row;
  }

  /** Its model may have been trained again, on other languages. */
  checkLanguages(model: Languages): void {
    const { from, to } = this.header;
    if (
      primaryLanguage(from) !== primaryLanguage(model.from) ||
      primaryLanguage(to) !== primaryLanguage(model.to)
    )
      throw new UserError(`this job is from ${from} to ${to}, which its model no longer translates`);
  }

  /** Saves what is new among `edits`, and gives all that has changed `since` an earlier reply. */
  save(edits: readonly Edit[], pupil: Pupil, since = ''): Omit<Changes, 'edition'> {
    const locked = edits.find(({ row, target }) => this.rowAt(row, target).locked);
    if (locked) throw new UserError(`row ${locked.row} is locked`);
    const fresh = edits.filter((edit) => {
      const standing = this.edits.get(edit.row) ?? [];
      return withEdit(standing, edit) !== standing;
    });
    if (fresh.length > 0) this.record({ edits: fresh });
    const warning = this.settle(pupil);
    const [opening, count] = since.split(':');
    const rows = opening === this.opening ? new Set(this.history.slice(Number(count))) : this.edits.keys();
    return {
      edits: [...rows].flatMap((row) => this.edits.get(row) ?? []),
      revision: `${this.opening}:${this.history.length}`,
      warning,
    };
  }

  /** So that a job need not be translated again before it can be shown. */
  keep(proposals: Proposal[]): void {
    const changed = proposals.filter(
      (one) => withoutConfidence(one) !== withoutConfidence(this.proposals.get(one.row)),
    );
    if (changed.length > 0) this.record({ proposals: changed });
  }

  private lessonDue(at: number): Pair | undefined {
    const { confirmed, target } = this.edits.get(at)?.[0] ?? {};
    const pair = confirmed && target ? lessonOf(this.rows[at], target) : undefined;
    return pair && Math.max(pair.source.length, pair.target.length) <= LONGEST_CORRECTION ? pair : undefined;
  }

  /** Takes back and teaches. If that fails it says why, and the next save tries again. */
  private settle(pupil: Pupil): string | undefined {
    try {
      this.checkLanguages(pupil);
      this.recover(pupil);
      const due = [...this.unsettled]
        .map((row) => ({ row, pair: this.lessonDue(row) }))
        .filter(({ row, pair }) => !samePair(pair, this.lessons.get(row)));
      this.takeBack(
        due.flatMap(({ row }) => (this.lessons.has(row) ? row : [])),
        pupil,
      );
      for (const { row, pair } of due) {
        if (!pair) continue;
        this.record({
          lessons: [{ row, lesson: { ...pair, time: new Date().toISOString(), isPlanned: true } }],
        });
        const { context, plural } = this.rows[row];
        const [{ time }] = pupil.teach([{ ...pair, context, count: plural?.count }]);
        this.record({ lessons: [{ row, lesson: { ...pair, time } }] });
      }
      this.unsettled.clear();
      return undefined;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return `Your work is saved, but the model has not learnt it: ${error.message}`;
    }
  }

  private takeBack(rows: number[], pupil: Pupil): void {
    if (rows.length === 0) return;
    const held = new Map<string, number[]>();
    for (const one of pupil.edition.corrections)
      held.set(keyOf(one), [...(held.get(keyOf(one)) ?? []), one.number]);
    // The user may have taken it back already, among the corrections.
    const numbers = rows.flatMap((row) => held.get(keyOf(this.lessons.get(row) as Lesson))?.pop() ?? []);
    if (numbers.length > 0) pupil.undo(numbers);
    this.record({ lessons: rows.map((row) => ({ row })) });
  }

  /** After a crash or a failure, finds out whether a lesson that was planned has been taught. */
  private recover(pupil: Pupil): void {
    for (const row of this.unsettled) {
      const plan = this.lessons.get(row);
      if (!plan?.isPlanned) continue;
      const taught = pupil.edition.corrections.findLast(
        (one) => samePair(one, plan) && one.time >= plan.time,
      );
      this.record({
        lessons: [{ row, lesson: taught && { source: plan.source, target: plan.target, time: taught.time } }],
      });
    }
  }

  private record(parts: Omit<JobRecord, 'time'>): void {
    const record = { time: new Date().toISOString(), ...parts };
    this.folder.append(record);
    this.stamp = this.folder.stamp;
    this.apply(record);
  }

  private apply({ time, edits = [], proposals = [], lessons = [] }: JobRecord): void {
    for (const edit of edits) {
      this.edits.set(edit.row, withEdit(this.edits.get(edit.row) ?? [], edit));
      this.history.push(edit.row);
      this.unsettled.add(edit.row);
      this.lastEdited = time;
    }
    for (const proposal of proposals) this.proposals.set(proposal.row, proposal);
    for (const { row, lesson } of lessons) {
      if (lesson) this.lessons.set(row, lesson);
      else this.lessons.delete(row);
    }
  }

  private snapshot(): JobRecord {
    return {
      time: this.lastEdited,
      edits: [...this.edits.values()].flat(),
      proposals: [...this.proposals.values()],
      lessons: Array.from(this.lessons, ([row, lesson]) => ({ row, lesson })),
    };
  }
}
