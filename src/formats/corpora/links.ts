/** Word alignments as text: a line for each sentence pair, with links such as `0-0 2-1` counted from 0. */
import { link } from '../../align/links.ts';
import { errorAt, UserError } from '../../base/errors.ts';
import { SequenceList, type Sequences } from '../../base/sequences.ts';
import type { GoldAlignment, WordLink } from '../../metrics/measures/aer.ts';
import { readSegments } from '../../io/aligned-lines.ts';
import { inputName, type ReadOptions } from '../../io/text-file.ts';

const GOLD_LINK = /^(\d+)([-?p])(\d+)$/i;
const QUOTED_LENGTH = 30;

export function formatLinks(links: readonly WordLink[]): string {
  return links.map(([source, target]) => `${source}-${target}`).join(' ');
}

function parseGoldLine(line: string, fail: (problem: string) => Error): GoldAlignment {
  const sure: WordLink[] = [];
  const possible: WordLink[] = [];
  for (const item of line.match(/\S+/g) ?? []) {
    const match = GOLD_LINK.exec(item);
    if (!match) {
      const remedy = 'Write i-j for a sure link and i?j or ipj for a possible one, with spaces between';
      throw fail(`${JSON.stringify(item.slice(0, QUOTED_LENGTH))} is not a link. ${remedy}`);
    }
    (match[2] === '-' ? sure : possible).push([Number(match[1]), Number(match[3])]);
  }
  return { sure, possible };
}

/** Gold links for the first of a corpus's `pairs`. Blank lines at the end of the file cover no pair. */
export async function readGoldLinks(
  path: string,
  pairs: number,
  options: ReadOptions = {},
): Promise<GoldAlignment[]> {
  const name = inputName(path);
  const lines = await readSegments(path, options);
  const gold = [...lines]
    .slice(0, lines.filledLength)
    .map((line, pair) => parseGoldLine(line, (problem) => errorAt(name, pair + 1, problem)));
  if (gold.length === 0) throw new UserError(`${name} holds no links`);
  if (gold.length > pairs) {
    throw new UserError(`${name} has links for ${gold.length} pairs, but the corpus has only ${pairs}`);
  }
  return gold;
}

type Lengths = (pair: number) => [source: number, target: number];

function checkPair(path: string, pair: number, links: readonly WordLink[], lengths: Lengths): void {
  const [sources, targets] = lengths(pair);
  const stray = links.find(([source, target]) => source >= sources || target >= targets);
  if (!stray) return;
  const problem = `${formatLinks([stray])} lies outside its pair of ${sources} source and ${targets} target tokens`;
  const remedy = 'Count from 0, put the source first, and use --pretokenized for text that is already split';
  throw errorAt(inputName(path), pair + 1, `${problem}. ${remedy}`);
}

/** Refuses a link to a token that its pair lacks. `lengths` gives a pair's numbers of tokens. */
export function checkGoldLinks(path: string, gold: readonly GoldAlignment[], lengths: Lengths): void {
  gold.forEach(({ sure, possible }, pair) => checkPair(path, pair, sure.concat(possible), lengths));
}

/** The sure links of every one of a corpus's `pairs`, packed and sorted. */
export async function readCorpusLinks(
  path: string,
  pairs: number,
  lengths: Lengths,
  options: ReadOptions,
): Promise<Sequences> {
  const name = inputName(path);
  const lines = await readSegments(path, options);
  if (lines.filledLength === 0) throw new UserError(`${name} holds no links`);
  if (lines.filledLength > pairs || lines.length < pairs)
    throw new UserError(
      `${name} has ${lines.length} lines, but the corpus has ${pairs} pairs. They must match line for line`,
    );
  const all = new SequenceList();
  for (let pair = 0; pair < pairs; pair++) {
    const { sure } = parseGoldLine(lines.at(pair), (problem) => errorAt(name, pair + 1, problem));
    checkPair(path, pair, sure, lengths);
    all.add(Int32Array.from(new Set(sure.map((ends) => link(...ends)))).sort());
  }
  return all.view();
}
