/** What each row of a job shows. The model's proposals lie apart from the user's edits, and so cannot replace one. */
import type { Flag } from '../../../src/check/index.ts';
import type { Proposal } from '../../../src/server/jobs/schemas.ts';
import { type Edit, seenAfter, withEdit } from '../../../src/server/jobs/shared/edits.ts';
import { type Piece, plainText, type Row, samePieces } from '../../../src/server/jobs/shared/pieces.ts';

export type State = 'waiting' | 'machine' | 'match' | 'draft' | 'confirmed' | 'locked';

export interface Shown {
  target: Piece[];
  /** The same without its codes. */
  text: string;
  state: State;
  /** Where a match came from. It is `finished` if its file marks it as a person's work. */
  origin?: 'memory' | 'repetition' | 'file' | 'finished';
  /** Only if the target is the model's. */
  proposal?: Proposal;
  flags: Flag[];
  /** What was typed in the row meanwhile, in another tab. */
  rivals: Edit[];
}

export type Content = Pick<Edit, 'target' | 'confirmed'>;

export const sameContent = (a: Content, b: Content): boolean =>
  a.confirmed === b.confirmed &&
  (a.target && b.target ? samePieces(a.target, b.target) : a.target === b.target);

export class Sheet {
  readonly rows: Row[];
  readonly writer = Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(16)).join(
    '',
  );
  private readonly edits = new Map<number, readonly Edit[]>();
  private readonly proposals = new Map<number, Proposal>();
  private readonly checked = new Map<number, { target: Piece[]; flags: Flag[] }>();
  /** By the first of them, the rows that have the same source, and the last translation confirmed among them. */
  private readonly groups = new Map<number, { rows: number[]; confirmed?: Piece[] }>();
  private readonly cache: (Shown | undefined)[] = [];

  constructor(rows: Row[]) {
    this.rows = rows;
    rows.forEach(({ first }, at) => {
      if (first === at) this.groups.set(at, { rows: [] });
      this.groups.get(first)?.rows.push(at);
    });
  }

  shown(at: number): Shown {
    return (this.cache[at] ??= this.describe(at));
  }

  contentOf(at: number): Content {
    const { target, confirmed = false } = this.leading(at) ?? {};
    return { target, confirmed };
  }

  proposalOf(at: number): Proposal | undefined {
    return this.proposals.get(at);
  }

  isChecked(at: number): boolean {
    const checked = this.checked.get(at);
    return !!checked && samePieces(checked.target, this.shown(at).target);
  }

  /** An edit of this page, in place of what the row shows and of the `rivals` that the user has dismissed. */
  write(at: number, content: Content, rivals: readonly Edit[] = []): Edit {
    const edits = this.edits.get(at) ?? [];
    const leading = this.leading(at);
    const replaced = edits.filter((edit) => !this.isRival(edit, leading) || rivals.includes(edit));
    const time = Math.max(Date.now(), (edits.at(0)?.time ?? 0) + 1);
    const edit = { ...content, row: at, writer: this.writer, time, seen: seenAfter(replaced) };
    this.add([edit]);
    return edit;
  }

  add(edits: readonly Edit[]): void {
    const changed = new Set<number>();
    for (const edit of edits) {
      this.edits.set(edit.row, withEdit(this.edits.get(edit.row) ?? [], edit));
      changed.add(this.rows[edit.row].first);
    }
    for (const first of changed) {
      const rows = this.groups.get(first)?.rows ?? [];
      const confirmed = rows.flatMap((at) => (this.leading(at)?.confirmed ? (this.leading(at) as Edit) : []));
      this.groups.set(first, { rows, confirmed: confirmed.sort((a, b) => b.time - a.time).at(0)?.target });
      for (const at of rows) this.cache[at] = undefined;
    }
  }

  propose(proposal: Proposal): void {
    this.proposals.set(proposal.row, proposal);
    this.cache[proposal.row] = undefined;
  }

  flag(at: number, target: Piece[], flags: Flag[]): void {
    this.checked.set(at, { target, flags });
    this.cache[at] = undefined;
  }

  /** This page's own, if it stands, so that another tab never changes the text under the caret. */
  private leading(at: number): Edit | undefined {
    const edits = this.edits.get(at);
    return edits?.find(({ writer }) => writer === this.writer) ?? edits?.at(0);
  }

  private isRival({ target }: Edit, leading: Edit | undefined): boolean {
    return !!target && !(leading?.target && samePieces(target, leading.target));
  }

  private describe(at: number): Shown {
    const { locked, given, isConfirmed, source, first, tags } = this.rows[at];
    const edit = this.leading(at);
    const rivals = (this.edits.get(at) ?? []).filter((other) => this.isRival(other, edit));
    // Flags stay until the next check, or they would flicker at every key.
    const flags = this.checked.get(at)?.flags ?? [];
    const as = (state: State, target: Piece[], more?: Partial<Shown>): Shown => {
      return { state, target, text: plainText(target, tags), flags, rivals, ...more };
    };
    if (locked) return as('locked', given ?? source);
    if (edit?.target) return as(edit.confirmed ? 'confirmed' : 'draft', edit.target);
    if (given) return as('match', given, { origin: isConfirmed ? 'finished' : 'file' });
    const repeated = this.groups.get(first)?.confirmed;
    if (repeated) return as('match', repeated, { origin: 'repetition' });
    const proposal = this.proposals.get(at);
    if (!proposal) return as('waiting', [], { flags: [] });
    const more = { proposal, flags: proposal.flags };
    return proposal.stored
      ? as('match', proposal.target, { ...more, origin: 'memory' })
      : as('machine', proposal.target, more);
  }
}
