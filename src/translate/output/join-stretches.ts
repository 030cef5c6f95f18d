/** Puts the translations of a text's stretches back between its line ends and indents. */
import { range } from '../../base/lists.ts';
import type { Range } from '../../text/tokens/token.ts';
import type { Stretch } from '../input/stretches.ts';
import { joinTranslations, type MoveRange } from './join.ts';
import type { Translation } from './translation.ts';

/** `source` with `texts` in place of its stretches, and where each of them starts. */
export function replaceStretches(
  source: string,
  stretches: Stretch[],
  texts: string[],
): { text: string; starts: number[] } {
  const starts: number[] = [];
  let text = '';
  let copiedTo = 0;
  stretches.forEach(({ range: [start, end] }, at) => {
    text += source.slice(copiedTo, start);
    starts.push(text.length);
    text += texts[at];
    copiedTo = end;
  });
  return { text: text + source.slice(copiedTo), starts };
}

const shiftBy =
  (offset: number): MoveRange =>
  ([start, end]): Range => [start + offset, end + offset];

/** Translations of the whole, from a list for each stretch. The nth has the nth of each list that is so long. */
export function joinStretches(source: string, stretches: Stretch[], lists: Translation[][]): Translation[] {
  const count = lists.reduce((most, { length }) => Math.max(most, length), 1);
  return range(count).map((rank) => {
    const chosen = lists.map((list) => list.at(rank) ?? list[0]);
    const { text, starts } = replaceStretches(
      source,
      stretches,
      chosen.map(({ text }) => text),
    );
    const parts = chosen.map((translation, at) => ({
      translation,
      moveSource: shiftBy(stretches[at].range[0]),
      moveTarget: shiftBy(starts[at]),
    }));
    return joinTranslations(source, text, parts, rank === 0);
  });
}
