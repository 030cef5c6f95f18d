/** Makes a stored pair serve a text that says the same, and is only written otherwise. */
import { putAccelerator } from '../../text/frame/accelerators.ts';
import { hasChoice } from '../../text/frame/icu.ts';
import { type Inline, isCode, writeInlines } from '../../text/frame/inline.ts';
import {
  findKey,
  type Key,
  keysOfPair,
  type KeyStyle,
  marksOneWord,
  withoutKey,
} from '../../text/frame/stored-keys.ts';
import { type Pair, segmentKey } from '../pairs.ts';
import { recase, type TargetCase } from './case.ts';
import { cutSlots, isTag, outlineOf, refill, withoutTags } from './slots.ts';

/** How the target language is written. */
export interface TargetWays extends TargetCase {
  to: string;
  keys?: KeyStyle;
}

/** Slots are matched in quadratic time, so a longer text is found only as it stands. */
const LONGEST_ADAPTED = 3000;

const outline = (inlines: Inline[]): string => segmentKey(outlineOf(inlines));

/** The translation of `asked`, on one line and with no accelerator. */
function adaptWords(asked: string, pair: Pair, ways: TargetWays): Inline[] | undefined {
  // A correction keeps the doubled apostrophes of its ICU message.
  const undoubles = pair.source.includes("''") && !asked.includes("''");
  const read = (text: string): Inline[] => cutSlots(undoubles ? text.replaceAll("''", "'") : text);
  const wanted = cutSlots(asked);
  let [source, target] = [read(pair.source), read(pair.target)];
  if (!wanted.some(isTag)) [source, target] = [withoutTags(source), withoutTags(target)];
  const [stored, own] = [outline(source), outline(wanted)];
  if (stored.toUpperCase() !== own.toUpperCase()) return undefined;
  // Without words, slots are all that a text says: `%d/%m` is not `%H/%M`.
  if (!wanted.some((inline) => !isCode(inline) && /\p{L}/u.test(inline))) return undefined;
  const filled = refill(target, source, wanted, ways.to);
  return filled && recase(filled, stored, own, ways);
}

/** `file_name` is no marked word, unless the document or the stored pair says that it is a label. */
function keyOfAsked(text: string, isLabel: boolean): Key | undefined {
  const key = findKey(text);
  return key && marksOneWord(key) && (isLabel || !/^\p{Ll}+_/u.test(key.word ?? '')) ? key : undefined;
}

/** Nothing unless the two sources differ only in accelerator, case, tags, placeholders and values. */
export function adapt(asked: string, isLabel: boolean, pair: Pair, ways: TargetWays): string | undefined {
  if (asked.length > LONGEST_ADAPTED || hasChoice(asked)) return undefined;
  const keys = keysOfPair(pair);
  const plain = {
    source: withoutKey(pair.source, keys.source),
    target: withoutKey(pair.target, keys.target),
  };
  const unmarked = adaptWords(asked, plain, ways);
  if (unmarked) return writeInlines(unmarked);
  const key = keyOfAsked(asked, isLabel || !!keys.source);
  const words = key && adaptWords(withoutKey(asked, key), plain, ways);
  if (!key || !words) return undefined;
  // A key inside a word was the translator's choice. An appended one repeats the source's.
  const { gap } = keys.target ?? ways.keys ?? {};
  const letter = keys.target?.word ? keys.target.key : key.key;
  return writeInlines(putAccelerator([writeInlines(words)], { marker: key.marker, key: letter, gap }));
}
