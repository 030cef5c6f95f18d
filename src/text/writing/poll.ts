import { IntList } from '../../base/lists.ts';
import { PairIndex } from '../../base/pair-index.ts';
import { UNKNOWN } from '../vocabulary.ts';

/** Counts votes for spellings under integer keys. */
export class Poll {
  private readonly pairs = new PairIndex();
  private readonly counts = new IntList();
  private readonly leaders = new IntList();

  add(key: number, spelling: number): void {
    const pair = this.pairs.add(key, spelling);
    if (pair === this.counts.length) this.counts.push(0);
    while (this.leaders.length <= key) this.leaders.push(-1);
    const count = ++this.counts.items[pair];
    const leader = this.leaders.items[key];
    if (leader < 0 || count > this.counts.items[leader]) this.leaders.items[key] = pair;
  }

  votes(key: number, spelling: number): number {
    const pair = this.pairs.find(key, spelling);
    return pair < 0 ? 0 : this.counts.items[pair];
  }

  /** `UNKNOWN` where nobody voted. */
  winner(key: number): number {
    const leader = key < this.leaders.length ? this.leaders.items[key] : -1;
    return leader < 0 ? UNKNOWN : this.pairs.seconds[leader];
  }
}
