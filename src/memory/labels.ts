import { firstWhere, FloatList, IntList, withRoom } from '../base/lists.ts';
import type { PairLabel } from './pairs.ts';

/** Pairs in a row mostly have one label, so labels are stored by runs. */
export interface LabelFields {
  /** The first pair of each run. */
  runStarts: Int32Array;
  /** Run n's label is JSON, in UTF-8, from `labelStarts[n]` up to `labelStarts[n + 1]`. */
  labelBytes: Uint8Array;
  labelStarts: Float64Array;
}

export function labelAt({ runStarts, labelBytes, labelStarts }: LabelFields, pair: number): PairLabel {
  const run = firstWhere(runStarts, (start) => start > pair) - 1;
  if (run < 0) return {};
  // Browsers decode no text straight from shared memory.
  const json = labelBytes.slice(labelStarts[run], labelStarts[run + 1]);
  return JSON.parse(new TextDecoder().decode(json)) as PairLabel;
}

/** The labels of the first `count` pairs. Those of a run are one object. */
export function* labelsOf(fields: LabelFields, count: number): Iterable<PairLabel> {
  for (let pair = 0, run = 0, label: PairLabel = {}; pair < count; pair++) {
    if (fields.runStarts[run] === pair) label = labelAt(fields, fields.runStarts[run++]);
    yield label;
  }
}

/** One label for each pair, as the pairs come. */
export class LabelList {
  private readonly runStarts = new IntList();
  private readonly starts = new FloatList();
  private bytes = new Uint8Array(0);
  private length = 0;
  private last: { label?: PairLabel; json?: string } = {};

  constructor(...lists: Iterable<PairLabel>[]) {
    this.starts.push(0);
    for (const labels of lists) for (const label of labels) this.push(label);
  }

  push(label: PairLabel, times = 1): void {
    const json = label === this.last.label ? this.last.json : JSON.stringify(label);
    if (json !== this.last.json && times > 0) {
      const [start, bytes] = [this.starts.items[this.runStarts.length], new TextEncoder().encode(json)];
      this.bytes = withRoom(this.bytes, start + bytes.length);
      this.bytes.set(bytes, start);
      this.starts.push(start + bytes.length);
      this.runStarts.push(this.length);
      this.last = { label, json };
    }
    this.length += times;
  }

  fields(): LabelFields {
    const labelBytes = this.bytes.subarray(0, this.starts.items[this.runStarts.length]);
    return { runStarts: this.runStarts.view(), labelBytes, labelStarts: this.starts.view() };
  }

  [Symbol.iterator](): Iterator<PairLabel> {
    return labelsOf(this.fields(), this.length)[Symbol.iterator]();
  }
}
