/** Gives a stored translation the line breaks and tabs of the text that is asked for. */
import type { Range } from '../../text/tokens/token.ts';
import { rewrap } from '../../text/writing/rewrap.ts';

/** White space that lays a text out. Two spaces are only a typist's habit. */
const GAP = /(?<![ \t\r\n])(?: {0,2}[\t\r\n]| {3})[ \t\r\n]*/g;
/** What ends a sentence or an item, in any language's way of writing it. */
const STOP = /[\p{Sentence_Terminal}:：;；…][\p{Pe}\p{Pf}"']{0,3}(?=\s)|[。！？：；](?=\S)/gu;

const endsOf = (text: string): number[] =>
  Array.from(text.matchAll(STOP), ({ 0: stop, index }) => index + stop.length);

export const gapsOf = (text: string): string[] => text.trim().match(GAP) ?? [];

/**
 * A gap after the nth stop goes after the translation's nth. A line break inside a sentence goes about as far
 * through it. Nothing if the stops differ, or any other gap is left. Both texts are trimmed.
 */
export function breakAs(asked: string, target: string): string | undefined {
  const [from, to] = [endsOf(asked), endsOf(target)];
  const cuts = [...from.keys()].filter((nth) =>
    new RegExp(GAP.source, 'y').test(asked.slice(from[nth], from[nth] + 4)),
  );
  if (cuts.length > 0 && from.length !== to.length) return undefined;
  const partsOf = (text: string, ends: number[]): string[] =>
    [0, ...cuts.map((nth) => ends[nth])].map((start, at, starts) => text.slice(start, starts[at + 1]));
  const targets = partsOf(target, to);
  const parts = partsOf(asked, from).map((part, at) => {
    const [body, translation] = [part.trimStart(), targets[at].trimStart()];
    const wraps = Array.from(body.matchAll(GAP), ({ 0: space, index }) => ({
      space,
      share: index / body.length,
    }));
    if (wraps.some(({ space }) => space.split('\n').length !== 2)) return undefined;
    const words = Array.from(translation.matchAll(/\S+/g), ({ 0: word, index }) => ({
      range: [index, index + word.length] as Range,
      sourceRanges: [],
    }));
    return part.slice(0, part.length - body.length) + rewrap(translation, words, wraps).text;
  });
  return parts.includes(undefined) ? undefined : parts.join('');
}
