/** The engine of resource files in one language: values are replaced where they stand, and plurals completed. */
import { type Inline, mapText, writeInlines } from '../../text/frame/inline.ts';
import type { Segment } from '../document.ts';
import { applyEdits, type Edit, type Extraction, insertion, type Merge, type Span } from '../text-format.ts';
import { type Dialect, readMessage } from './dialects.ts';
import { pluralKey } from './keys.ts';
import { type Categories, categoriesOf, sampleCount } from '../../text/languages/plurals.ts';
import { canServe, withIcuCategories } from './plural-categories.ts';

/** A value. Its span is what `write` replaces. */
export interface Entry extends Span {
  /** The forms of a plural share one. */
  key: string;
  source: Inline[];
  write: (translation: Inline[]) => string;
  /** The file marks it as not to be translated. */
  locked?: boolean;
  /** It seems to be a word for a program. That is a guess, so the user is told. */
  isSetting?: boolean;
  /** In place of the file's. */
  dialect?: Dialect;
  form?: Form;
}

/** An entry's part in a plural. */
export interface Form {
  category: string;
  type?: Intl.PluralRuleType;
  /** Where a form that is added before this one goes. */
  start: number;
  /** Such a form, with what parts it from this one. `value` is as the file writes it. */
  sibling: (category: string, value: string) => string;
}

/** A segment, and the edit that puts its translation in the file. */
interface Slot {
  segment: Segment;
  edit: (translation: Inline[]) => Edit;
}

/** The segment of a value that is to be translated into the language `to`. */
export function messageOf(
  key: string,
  source: Inline[],
  dialect: Dialect,
  to: string,
): Omit<Segment, 'line'> {
  const completed = mapText(source, (text) => withIcuCategories(text, to));
  // Each key is a context of its own.
  return { ...readMessage(completed, dialect), key, sense: key };
}

export function pluralOf(category: string, other: Inline[], categories: Categories): Segment['plural'] {
  return {
    source: writeInlines(other),
    mayOmitCount: (categories.get(category)?.length ?? 0) <= 1 && category !== 'other',
    count: sampleCount(categories.get(category)),
  };
}

export function noteUnknownPlurals(extraction: Extraction): void {
  if (extraction.to && categoriesOf(extraction.to).size === 0)
    extraction.note(`the plural categories of "${extraction.to}" are not known, so none are added`);
}

function slotsOf(
  entry: Entry,
  plural: Map<string, Entry> | undefined,
  dialect: Dialect,
  extraction: Extraction,
): Slot[] {
  const { key, start, end, write, form } = entry;
  const add = (name: string, { source }: Entry, fields?: Partial<Segment>): Segment => {
    const message = messageOf(name, source, entry.dialect ?? dialect, extraction.to);
    // An empty value is placed inside its entry.
    return extraction.add(Math.min(start, end - 1), {
      ...message,
      ...fields,
      locked: entry.locked === true || entry.isSetting === true || message.locked,
    });
  };
  const inPlace = (segment: Segment): Slot => ({
    segment,
    edit: (inlines) => ({ start, end, text: write(inlines) }),
  });
  const other = plural?.get('other');
  if (!form || !plural || !other) return [inPlace(add(form ? pluralKey(key, form.category) : key, entry))];

  const categories = categoriesOf(extraction.to, form.type);
  const addForm = (category: string, from: Entry): Segment =>
    add(pluralKey(key, category), from, { plural: pluralOf(category, other.source, categories) });
  const missing =
    entry === other && !entry.locked ? [...categories.keys()].filter((name) => !plural.has(name)) : [];
  const added = missing.map((category): Slot => ({
    // Even a form without words must be there.
    segment: Object.assign(addForm(category, other), { locked: false }),
    edit: (inlines) => insertion(form.start, form.sibling(category, write(inlines))),
  }));
  const fits = canServe(categories, form.category, writeInlines(entry.source), writeInlines(other.source));
  return [...added, inPlace(addForm(form.category, fits ? entry : other))];
}

/** `labels` make the file name its new language. */
export function readEntries(
  text: string,
  extraction: Extraction,
  dialect: Dialect,
  entries: Entry[],
  labels: Edit[] = [],
): Merge {
  const plurals = new Map<string, Map<string, Entry>>();
  for (const entry of entries) {
    if (entry.form)
      plurals.set(
        entry.key,
        (plurals.get(entry.key) ?? new Map<string, Entry>()).set(entry.form.category, entry),
      );
  }
  if (plurals.size > 0) noteUnknownPlurals(extraction);
  const settings = entries.filter(({ isSetting }) => isSetting).map(({ key }) => key);
  if (settings.length > 0)
    extraction.note(
      `these look like settings, and are not translated: ${settings.slice(0, 5).join(', ')}${settings.length > 5 ? ` and ${settings.length - 5} more` : ''}`,
    );
  const slots = entries.flatMap((entry) =>
    slotsOf(entry, plurals.get(entry.key), dialect, extraction).map((slot) => ({ ...slot, entry })),
  );
  return (translationOf) => {
    const edits = slots.flatMap(({ segment, edit, entry }) => {
      const inlines = translationOf(segment)?.inlines;
      if (!inlines) return [];
      const change = edit(inlines);
      // A value that has not changed keeps its escapes.
      const isSame = change.start < change.end && writeInlines(inlines) === writeInlines(entry.source);
      return isSame ? [] : change;
    });
    return applyEdits(text, [...labels, ...edits]);
  };
}
