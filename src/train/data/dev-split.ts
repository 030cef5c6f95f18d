/** Keeps the sentences that tune a model apart from those that train it. */
import type { PackedLines } from '../../base/lines.ts';
import { range } from '../../base/lists.ts';
import { Random } from '../../base/random.ts';
import { selectSequences, type Sequences } from '../../base/sequences.ts';
import { TextIndex } from '../../base/text-index.ts';
import { LabelList } from '../../memory/labels.ts';

export interface Pairs {
  source: PackedLines;
  target: PackedLines;
  /** Word links that were made elsewhere. */
  links?: Sequences;
  labels?: LabelList;
}

export interface DevSentence<Source = string> {
  source: Source;
  references: string[];
}

/** With the part that `keepBack` takes, which leaves 1,000 pairs or a tenth of the corpus to tune on. */
const MOST_HELD_OUT = 1200;
const HELD_OUT_SHARE = 0.125;
const KEPT_BACK = { fewest: 12, most: 200, share: 0.2, characters: 1000 };
/** Tuning on fewer sentences than this does more harm than good. */
export const FEWEST_HELD_OUT = 50;

/** Sentences that differ only in case, spacing or punctuation count as one. */
export function sentenceKey(line: string): string {
  return line
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, '');
}

/** For each line, all the lines that are the same sentence, as a ring: each points to the next. */
function ringsOfCopies(lines: PackedLines): Int32Array {
  const sentences = new TextIndex();
  const firstLines: number[] = [];
  const next = new Int32Array(lines.length);
  for (let line = 0; line < lines.length; line++) {
    const key = sentenceKey(lines.at(line));
    const first = (firstLines[sentences.add(key)] ??= line);
    next[line] = first === line ? line : next[first];
    next[first] = line;
  }
  return next;
}

/** The line's ring, or nothing if it has more than `most` lines. */
function copiesOf(line: number, rings: Int32Array, most: number): number[] | undefined {
  const copies = [line];
  for (let copy = rings[line]; copy !== line; copy = rings[copy]) {
    if (copies.push(copy) > most) return undefined;
  }
  return copies;
}

/**
 * Draws a dev set. Every pair that shares a side with it leaves the training data, so sentences with many
 * copies are passed over. A corpus too small to spare a useful dev set keeps all its pairs.
 */
export function holdOut(corpus: Pairs, seed: number): { train: Pairs; dev: DevSentence[] } {
  const { source, target } = corpus;
  const [sourceRings, targetRings] = [ringsOfCopies(source), ringsOfCopies(target)];
  const wanted = Math.min(MOST_HELD_OUT, Math.floor(HELD_OUT_SHARE * source.length));
  const removed = new Set<number>();
  const dev: DevSentence[] = [];
  for (const line of new Random(seed).shuffle(range(source.length))) {
    if (dev.length === wanted || removed.size >= 2 * HELD_OUT_SHARE * source.length) break;
    if (removed.has(line)) continue;
    const sameSource = copiesOf(line, sourceRings, 10);
    const sameTarget = copiesOf(line, targetRings, 10);
    if (!sameSource || !sameTarget || !sentenceKey(source.at(line)) || !sentenceKey(target.at(line)))
      continue;
    for (const copy of [...sameSource, ...sameTarget]) removed.add(copy);
    dev.push({ source: source.at(line), references: [target.at(line)] });
  }
  if (dev.length < FEWEST_HELD_OUT) return { train: corpus, dev: [] };
  return { train: withoutPairs(corpus, removed), dev };
}

/** Parts a dev set, so that the tuned model can be tried on sentences that its weights were not set on. */
export function keepBack(all: DevSentence[], seed: number): { dev: DevSentence[]; trial: DevSentence[] } {
  const wanted = Math.min(
    KEPT_BACK.most,
    Math.floor(KEPT_BACK.share * all.length),
    all.length - FEWEST_HELD_OUT,
  );
  const keys = all.map(({ source }) => sentenceKey(source));
  const copies = new Map<string, number>();
  for (const key of keys) copies.set(key, (copies.get(key) ?? 0) + 1);
  const isFit = ({ source, references }: DevSentence, key: string): boolean =>
    key !== '' &&
    copies.get(key) === 1 &&
    source.length <= KEPT_BACK.characters &&
    references.join('').trim() !== '';
  const fit = new Random(seed).shuffle(range(all.length)).filter((at) => isFit(all[at], keys[at]));
  const kept = new Set(Math.min(wanted, fit.length) < KEPT_BACK.fewest ? [] : fit.slice(0, wanted));
  return { dev: all.filter((_, at) => !kept.has(at)), trial: all.filter((_, at) => kept.has(at)) };
}

export function withoutPairs({ source, target, links, labels }: Pairs, removed: ReadonlySet<number>): Pairs {
  const kept = (_: unknown, line: number): boolean => !removed.has(line);
  const left = new LabelList();
  let line = 0;
  for (const label of labels ?? []) if (!removed.has(line++)) left.push(label);
  return {
    source: source.filter(kept),
    target: target.filter(kept),
    links: links && selectSequences(links, range(source.length).filter(kept)),
    labels: labels && left,
  };
}

/** The dev sentences that the corpus does not hold with one of their references. The rest would flatter it. */
export function unseenSentences(dev: DevSentence[], corpus: Pairs): DevSentence[] {
  const pairKey = (source: string, target: string): string => `${source.trim()}\n${target.trim()}`;
  const sources = new Set(dev.map(({ source }) => source.trim()));
  const seen = new Set<string>();
  for (let line = 0; line < corpus.source.length; line++) {
    const source = corpus.source.at(line);
    if (sources.has(source.trim())) seen.add(pairKey(source, corpus.target.at(line)));
  }
  return dev.filter(
    ({ source, references }) => !references.some((reference) => seen.has(pairKey(source, reference))),
  );
}

export const seenInTraining = (given: unknown[], unseen: unknown[]): string =>
  `${given.length - unseen.length} of ${given.length} dev pairs are in the training data, and are not tuned on`;

export function withoutReferences(lines: PackedLines, dev: DevSentence[]): PackedLines {
  const references = new Set(dev.flatMap(({ references }) => references.map(sentenceKey)));
  return lines.filter((line) => !references.has(sentenceKey(line)));
}
