/** A menu's label marks the letter of its shortcut: `_File`, `E&xit`, `~Open`. */
import { findPlaceholders } from './placeholders.ts';
import { type Inline, isCode, mapText } from './inline.ts';

export interface Accelerator {
  marker: string;
  key: string;
  /** The part of the label that holds the marker, and what is left of that without it. */
  marked: string;
  plain: string;
  /** If the corpus appends its keys, as in `(_F)`, what it puts before them. */
  gap?: string;
}

const MAX_LABEL_LENGTH = 100;
const MARKED_WORD = /(?<![^\s("'-])(\p{L}*)([_&~])(\p{L}+)(?![^\s).,:?!…'’"/-])/gu;
/** How Chinese, Japanese and Korean labels name their key. */
export const APPENDED = / ?[(（]([_&~])([A-Za-z\d])[)）]/g;
const ENDING = /(?:\.\.\.|[…:：?？])?\s*$/;

const texts = (inlines: Inline[]): string[] => inlines.filter((inline) => typeof inline === 'string');

/** `isWord` says whether a lower-case word is in ordinary use, which tells `hi_dden` from `file_name`. */
export function findAccelerator(
  inlines: Inline[],
  isWord: (word: string) => boolean,
): Accelerator | undefined {
  const label = texts(inlines).join(' ');
  if (label.length > MAX_LABEL_LENGTH || label.includes('\n')) return undefined;
  const ifAlone = (found: Accelerator): Accelerator | undefined =>
    label.split(found.marker).length === 2 ? found : undefined;

  for (const [marked, marker, key] of label.matchAll(APPENDED))
    return ifAlone({ marker, key, marked, plain: '' });
  if (!/^[\s_&~]*[\p{Lu}\d]/u.test(label)) return undefined;
  for (const [marked, head, marker, tail] of label.matchAll(MARKED_WORD)) {
    const word = head + tail;
    // "R&D", "LC_ALL" and "_exit" are no labels.
    const capitalised =
      /^\p{Lu}\p{Ll}*$/u.test(word) || (!head && word.length <= 3 && /^\p{Lu}+$/u.test(word));
    const plain = /^\p{Ll}+$/u.test(word) && (marker === '&' || isWord(word));
    if (capitalised || plain) return ifAlone({ marker, key: tail[0], marked, plain: word });
  }
  return undefined;
}

export function dropAccelerator(label: Inline[], { marked, plain }: Accelerator): Inline[] {
  return mapText(label, (text) => text.replace(marked, plain));
}

/** A model trained on labels marks keys of its own. A marker that is text, as in `R&D`, is written twice. */
function withoutKeys(text: string, marker: string): string {
  const key = new RegExp(String.raw`(?<!\p{Lu})${marker}(?=\p{L})|${marker}(?=\p{Ll})`, 'gu');
  return text
    .replace(APPENDED, '')
    .split(marker + marker)
    .map((part) => part.replace(key, '').replaceAll(marker, marker + marker))
    .join(marker + marker);
}

/** Marks the same key if the translation has it, or else its first letter; in East Asian text, adds `(_F)`. */
export function putAccelerator(
  translation: Inline[],
  { marker, key, gap }: Pick<Accelerator, 'marker' | 'key' | 'gap'>,
): Inline[] {
  const inlines = mapText(translation, (text) => withoutKeys(text, marker));
  const eastAsian = texts(inlines).some((text) =>
    /[\p{sc=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}]/u.test(text),
  );
  const patterns =
    eastAsian || gap !== undefined ? [] : [String.raw`(?<!\p{L})${key}`, key, '[a-z]', String.raw`\p{L}`];
  for (const pattern of patterns) {
    for (const [index, text] of inlines.entries()) {
      if (isCode(text)) continue;
      const taken = findPlaceholders(text);
      for (const { index: at } of text.matchAll(new RegExp(pattern, 'giu'))) {
        // After a doubled marker, a third would be hard to read.
        if (text[at - 1] === marker) continue;
        if (taken.some(([start, end]) => start <= at && at < end)) continue;
        return inlines.with(index, text.slice(0, at) + marker + text.slice(at));
      }
    }
  }
  const last = inlines.at(-1) ?? '';
  const appended = `${gap ?? ''}(${marker}${key.toUpperCase()})`;
  return isCode(last) ? [...inlines, appended] : inlines.with(-1, last.replace(ENDING, `${appended}$&`));
}
