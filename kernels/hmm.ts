/**
 * Forward-backward for the model in src/align/hmm/hmm.ts, four positions at a time. A move of four or more is
 * far, so near moves join neighbouring vectors, and far ones are running sums that start one vector away.
 */
import * as layout from '../src/align/hmm/hmm-layout';
import { FAR_AHEAD, FAR_BACK, STAY } from '../src/align/hmm/jumps';
import { get, increase, plusProduct, put, read, total, write } from './vectors';

/** Flushing the chance that nothing is linked yet keeps it out of the slow subnormal range. */
const NEGLIGIBLE: f32 = 1e-12;

// The current pair's size.
let positions = 0;
let words = 0;
let width = 0;

function row(index: i32): i32 {
  return layout.ROWS + index * width;
}

function jump(bucket: i32): v128 {
  return f32x4.splat(read(layout.JUMPS + bucket));
}

// The four floats that lie so many lanes into `a`, when `b` follows it.

function after1(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 1, 2, 3, 4);
}

function after2(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 2, 3, 4, 5);
}

function after3(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 3, 4, 5, 6);
}

/** Running sums from the left, going on from those of the vector before. */
function sumFromLeft(before: v128, x: v128): v128 {
  const pairs = f32x4.add(x, after3(f32x4.splat(0), x));
  const sums = f32x4.add(pairs, after2(f32x4.splat(0), pairs));
  return f32x4.add(sums, v128.shuffle<f32>(before, before, 3, 3, 3, 3));
}

function sumFromRight(x: v128, after: v128): v128 {
  const pairs = f32x4.add(x, after1(x, f32x4.splat(0)));
  const sums = f32x4.add(pairs, after2(pairs, f32x4.splat(0)));
  return f32x4.add(sums, v128.shuffle<f32>(after, after, 0, 0, 0, 0));
}

/** Forward probabilities after so many words. The row, and `unstarted`, times its scale sum to one. */
function places(word: i32): i32 {
  return row(layout.FIXED_ROWS + 2 * word);
}

/** The part of `places` in which the word is linked. */
function linked(word: i32): i32 {
  return places(word) + width;
}

// A row's last vector is spare, and two of each word's floats are kept there.

function scaleAt(word: i32): i32 {
  return places(word) + width - 1;
}

function unstartedAt(word: i32): i32 {
  return places(word) + width - 2;
}

function stepForward(word: i32, values: i32, nullProbability: f32): void {
  const end = width - 4;
  const flows = row(layout.FLOWS);
  const tails = row(layout.TAILS);
  const previous = places(word - 1);
  const scale = read(scaleAt(word - 1));
  let tail = f32x4.splat(0);
  for (let at = end - 4; at >= 0; at -= 4) {
    const place = f32x4.mul(get(previous + at), f32x4.splat(scale));
    const flow = f32x4.mul(place, get(row(layout.NORMALISERS) + at));
    put(flows + at, flow);
    tail = sumFromRight(f32x4.mul(flow, get(row(layout.FAR_BACKS) + at)), tail);
    put(tails + at, tail);
  }

  const share = read(unstartedAt(word - 1)) * scale;
  const unstarted: f32 = share < NEGLIGIBLE ? 0 : share;
  const unlinked = nullProbability * read(values);
  const skip = f32x4.splat(unlinked * scale);
  let sum = f32x4.splat(0);
  let head = f32x4.splat(0);
  let left = f32x4.splat(0);
  let flow = get(flows);
  for (let at = 0; at < end; at += 4) {
    const right = get(flows + at + 4);
    let near = plusProduct(get(tails + at + 4), jump(STAY), flow);
    near = plusProduct(near, jump(STAY - 1), after1(flow, right));
    near = plusProduct(near, jump(STAY - 2), after2(flow, right));
    near = plusProduct(near, jump(STAY - 3), after3(flow, right));
    let ahead = plusProduct(head, f32x4.splat(unstarted), get(row(layout.FIRSTS) + at));
    ahead = plusProduct(ahead, jump(STAY + 1), after3(left, flow));
    ahead = plusProduct(ahead, jump(STAY + 2), after2(left, flow));
    ahead = plusProduct(ahead, jump(STAY + 3), after1(left, flow));
    const value = v128.and(get(values + 1 + at), get(row(layout.INSIDE) + at));
    const here = f32x4.mul(f32x4.add(near, ahead), value);
    const place = plusProduct(here, get(previous + at), skip);
    put(linked(word) + at, here);
    put(places(word) + at, place);
    sum = f32x4.add(sum, place);
    head = sumFromLeft(head, f32x4.mul(flow, get(row(layout.FAR_AHEADS) + at)));
    left = flow;
    flow = right;
  }
  write(unstartedAt(word), unstarted * unlinked);
  write(scaleAt(word), 1 / (total(sum) + unstarted * unlinked));
}

/** From here on, a row of `places` times the futures sums to one. */
function finish(): void {
  let sum = f32x4.splat(0);
  for (let at = 0; at < width - 4; at += 4)
    sum = plusProduct(sum, get(places(words) + at), get(row(layout.LASTS) + at));
  const scale = f32x4.splat(1 / (total(sum) + read(unstartedAt(words)) / <f32>positions));
  for (let at = 0; at < width - 4; at += 4) {
    const future = f32x4.mul(scale, get(row(layout.LASTS) + at));
    put(row(layout.FUTURES) + at, future);
    put(row(layout.ENDS) + at, f32x4.mul(future, get(places(words) + at)));
  }
}

/** Writes a word's link probabilities over its values, and the flows into it. */
function settle(word: i32, values: i32): void {
  const scale = f32x4.splat(read(scaleAt(word - 1)));
  const unstarted = f32x4.splat(read(unstartedAt(word - 1)));
  let sum = f32x4.splat(0);
  let tail = f32x4.splat(0);
  for (let at = width - 8; at >= 0; at -= 4) {
    const future = get(row(layout.FUTURES) + at);
    const inside = get(row(layout.INSIDE) + at);
    const value = get(values + 1 + at);
    const flow = f32x4.mul(f32x4.mul(v128.and(value, inside), scale), future);
    const link = f32x4.mul(get(linked(word) + at), future);
    tail = sumFromRight(flow, tail);
    put(row(layout.FLOWS) + at, flow);
    put(row(layout.TAILS) + at, tail);
    put(values + 1 + at, v128.bitselect(link, value, inside));
    increase(row(layout.STARTS) + at, f32x4.mul(f32x4.mul(unstarted, flow), get(row(layout.FIRSTS) + at)));
    sum = f32x4.add(sum, link);
  }
  write(values, max<f32>(0, 1 - total(sum)));
}

/** Counts the moves of one bucket, and returns their weight. */
function move(bucket: i32, weights: v128, leaving: v128): v128 {
  increase(layout.MOVES + 4 * bucket, f32x4.mul(leaving, weights));
  return weights;
}

function nearMove(bucket: i32, flows: v128, leaving: v128): v128 {
  return move(bucket, f32x4.mul(jump(bucket), flows), leaving);
}

function stepBack(word: i32, values: i32, nullProbability: f32): void {
  const skip = f32x4.splat(nullProbability * read(values) * read(scaleAt(word - 1)));
  settle(word, values);
  const end = width - 4;
  const flows = row(layout.FLOWS);
  const futures = row(layout.FUTURES);
  let head = f32x4.splat(0);
  let left = f32x4.splat(0);
  let flow = get(flows);
  for (let at = 0; at < end; at += 4) {
    const right = get(flows + at + 4);
    const normaliser = get(row(layout.NORMALISERS) + at);
    const leaving = f32x4.mul(get(places(word - 1) + at), normaliser);
    const tail = get(row(layout.TAILS) + at + 4);
    let back = move(FAR_BACK, f32x4.mul(get(row(layout.FAR_BACKS) + at), head), leaving);
    back = f32x4.add(back, nearMove(STAY - 3, after1(left, flow), leaving));
    back = f32x4.add(back, nearMove(STAY - 2, after2(left, flow), leaving));
    back = f32x4.add(back, nearMove(STAY - 1, after3(left, flow), leaving));
    let ahead = move(FAR_AHEAD, f32x4.mul(get(row(layout.FAR_AHEADS) + at), tail), leaving);
    ahead = f32x4.add(ahead, nearMove(STAY, flow, leaving));
    ahead = f32x4.add(ahead, nearMove(STAY + 1, after1(flow, right), leaving));
    ahead = f32x4.add(ahead, nearMove(STAY + 2, after2(flow, right), leaving));
    ahead = f32x4.add(ahead, nearMove(STAY + 3, after3(flow, right), leaving));
    put(futures + at, plusProduct(f32x4.mul(get(futures + at), skip), f32x4.add(back, ahead), normaliser));
    head = sumFromLeft(head, flow);
    left = flow;
    flow = right;
  }
}

/** `values` is one direction of a grid. All else is where hmm-layout.ts says. */
export function inferLinks(
  values: i32,
  positionCount: i32,
  wordCount: i32,
  rowWidth: i32,
  nullProbability: f32,
): void {
  positions = positionCount;
  words = wordCount;
  width = rowWidth;
  memory.fill(layout.MOVES << 2, 0, (layout.JUMPS - layout.MOVES) << 2);
  memory.fill(row(layout.MODEL_ROWS) << 2, 0, (linked(0) - row(layout.MODEL_ROWS)) << 2);
  write(unstartedAt(0), 1);
  write(scaleAt(0), 1);
  for (let word = 1; word <= words; word++)
    stepForward(word, values + word * (positions + 1), nullProbability);
  finish();
  for (let word = words; word >= 1; word--) stepBack(word, values + word * (positions + 1), nullProbability);
}
