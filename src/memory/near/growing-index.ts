import { buildNearIndex } from './layout.ts';
import { NearIndex } from './near-index.ts';

/** Texts that come one by one. They lie in indexes of halving sizes, so each is indexed again only a few times. */
export class GrowingIndex {
  private readonly texts: string[] = [];
  /** Newest first. */
  private readonly runs: { start: number; end: number; index: NearIndex }[] = [];

  /** Texts are numbered from 0. */
  add(text: string): void {
    this.texts.push(text);
  }

  /** Together they hold every text, the newest first. */
  indexes(): NearIndex[] {
    const { texts, runs } = this;
    const end = texts.length;
    let start = runs.at(0)?.end ?? 0;
    if (start < end) {
      while (runs.length > 0 && runs[0].end - runs[0].start <= end - start)
        start = runs.splice(0, 1)[0].start;
      const numbered = texts.slice(start).map((text, at): [number, string] => [start + at, text]);
      runs.unshift({ start, end, index: new NearIndex(buildNearIndex(numbered.reverse())) });
    }
    return runs.map(({ index }) => index);
  }
}
