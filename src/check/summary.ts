import type { Flag, FlagKind } from './index.ts';

/** A flag on the segment that starts on a line of a file. Lines count from 1. */
export interface PlacedFlag extends Flag {
  line: number;
  /** In a zipped file, which has no lines. `line` is then the number of the segment. */
  place?: string;
}

const SHOWN = 5;
/** A language with many word forms has hundreds of these, which must not hide a lost negation. */
const DOUBTS: FlagKind[] = ['unknown', 'built'];

export const describeFlag = ({ kind, message }: Flag): string => `${message} [${kind}]`;

/** Counts flags as they come, and keeps only the first few, so that a stream of any length can have one. */
export class FlagSummary {
  private readonly counts = new Map<FlagKind, number>();
  private readonly faults: PlacedFlag[] = [];
  private readonly doubts: PlacedFlag[] = [];
  private total = 0;

  constructor(flags: Iterable<PlacedFlag> = []) {
    this.add(flags);
  }

  add(flags: Iterable<PlacedFlag>): void {
    for (const flag of flags) {
      this.counts.set(flag.kind, (this.counts.get(flag.kind) ?? 0) + 1);
      this.total++;
      const first = DOUBTS.includes(flag.kind) ? this.doubts : this.faults;
      if (first.length < SHOWN) first.push(flag);
    }
  }

  /** Such as "3 flags (value 2, term 1)". */
  get tally(): string {
    const kinds = [...this.counts].sort((a, b) => b[1] - a[1]).map(([kind, count]) => `${kind} ${count}`);
    return `${this.total} flag${this.total === 1 ? '' : 's'} (${kinds.join(', ')})`;
  }

  /** What to tell the user about the translation of the file `name`. Nothing if there was no flag. */
  lines(name: string): string[] {
    if (this.total === 0) return [];
    const shown = [...this.faults, ...this.doubts].slice(0, SHOWN).sort((a, b) => a.line - b.line);
    return [
      `${name}: ${this.tally} to review${this.total > SHOWN ? `; here are ${SHOWN}` : ''}`,
      ...shown.map((flag) => `${name}, ${flag.place ?? `line ${flag.line}`}: ${describeFlag(flag)}`),
    ];
  }
}
