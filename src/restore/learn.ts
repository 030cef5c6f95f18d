/** Learns how a corpus writes what its plain reading leaves out. */
import { groupByKey, IntList, range } from '../base/lists.ts';
import { PairIndex } from '../base/pair-index.ts';
import { SequenceList, type Sequences } from '../base/sequences.ts';
import { FLAG_BITS, type Forms } from '../text/tokens/forms.ts';
import { learnFromTokens } from '../text/learn.ts';
import { LetterCase } from '../text/casing/letter-case.ts';
import { dropsMarks } from '../text/tokens/marks.ts';
import { isSpeltNumber } from '../text/languages/numbers/spelt-number.ts';
import type { TextSettings } from '../text/settings.ts';
import { tidySurfaces } from '../text/writing/surfaces.ts';
import type { TextModelFields } from '../text/text-model.ts';
import { UNKNOWN, Vocabulary } from '../text/vocabulary.ts';
import type { RestoreMapFields } from './fields.ts';
import { learnMarks } from './learn-marks.ts';

const MOST_VARIANTS = 4;

/** The reading that has the plain one's tokens, and also their case and the marks between them. */
export function richSettings(plain: TextSettings): TextSettings {
  return { ...plain, punctuation: true, case: plain.case === 'lower' ? 'truecase' : plain.case };
}

/** `lines` has the rich id of every item of `forms`. */
function listVariants(forms: Forms, lines: Sequences, rich: Vocabulary, plain: TextModelFields): Sequences {
  const { settings } = plain;
  const vocabulary = new Vocabulary(plain);
  const letters = new LetterCase(settings.language);
  const plainId = (form: number, word: number): number => {
    const text = forms.texts[form];
    if (settings.case === 'lower' && !settings.pretokenized) return vocabulary.id(letters.lower(text));
    return vocabulary.id(isSpeltNumber(text, forms.surfaces[form]) ? text : rich.word(word));
  };

  const pairs = new PairIndex();
  const counts = new IntList();
  // A form and its flags fix both ids, so each such item is looked up once.
  const itemPairs = new Int32Array(forms.texts.length << FLAG_BITS).fill(-1);
  forms.lines.items.forEach((item, at) => {
    const word = lines.items[at];
    if (itemPairs[item] < 0) itemPairs[item] = pairs.add(plainId(item >> FLAG_BITS, word), word);
    if (itemPairs[item] === counts.length) counts.push(0);
    counts.items[itemPairs[item]]++;
  });

  const { starts, order } = groupByKey(pairs.fields().firsts, vocabulary.size);
  const variants = new SequenceList();
  for (const id of range(vocabulary.size)) {
    const own = id === UNKNOWN ? [] : Array.from(order.subarray(starts[id], starts[id + 1]));
    own.sort((a, b) => counts.items[b] - counts.items[a]);
    variants.add(own.slice(0, MOST_VARIANTS).map((pair) => pairs.seconds[pair]));
  }
  return variants.view();
}

/** `forms` were read with `richSettings`. `sentences` are what the language model is to be estimated from. */
export async function learnRestorer(
  forms: Forms,
  plain: TextModelFields,
): Promise<{ text: TextModelFields; map: RestoreMapFields; sentences: Sequences }> {
  // "Twenty-five" is one rich word, so plain and rich words pair off one to one.
  const { surfaces } = tidySurfaces(forms);
  const texts = forms.texts.map((text, form) =>
    isSpeltNumber(text, surfaces[form]) ? surfaces[form] : text,
  );
  const { model: text, lines } = await learnFromTokens(richSettings(plain.settings), { ...forms, texts });
  const rich = new Vocabulary(text);
  const variants = listVariants(forms, lines, rich, plain);
  const { sentences, ...marks } = learnMarks(lines, rich, dropsMarks(plain.settings));
  return { text, map: { variants: variants.items, variantStarts: variants.starts, ...marks }, sentences };
}
