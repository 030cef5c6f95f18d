/** A keyed file whose translation exists: what a person made stays, and the machine does the rest. */
import { UserError } from '../../base/errors.ts';
import type {
  Changes,
  Document,
  DocumentOptions,
  Format,
  Segment,
  SegmentTranslation,
} from '../../documents/document.ts';
import { type DocumentFormat, isBilingual, isMultilingual } from '../../documents/index.ts';
import { categoryOf, generalKey, missingFrom, reshapedKey } from '../../documents/keyed/keys.ts';
import { categoriesOf } from '../../text/languages/plurals.ts';
import { listed } from '../../formats/corpora/sides.ts';
import { writeInlines } from '../../text/frame/inline.ts';
import { byKey, digestOfText, type Entry, extractTranslation, isStale } from './entries.ts';

export interface Update {
  format: DocumentFormat;
  source: Document;
  /** The entries of the translation that is there. */
  entries: Map<string, Entry>;
  /** The machine's entries are all translated again. */
  renew?: boolean;
}

export interface Grafted extends Update {
  sourceBytes: Uint8Array;
  old: Uint8Array;
  graft: NonNullable<Format['graft']>;
  /** For reading the translation. */
  options: DocumentOptions;
  to: string;
  note: (message: string) => void;
}

/** What is left to translate. Once it is merged, `written` has the keys of the machine's new entries. */
export interface Updating extends Document {
  written: Set<string>;
}

const keyOf = ({ key = '' }: Segment): string => key;

const isDue = (entry: Entry, { renew }: Update): boolean =>
  entry.made.by === 'machine' && (renew === true || isStale(entry));

/** The translation that stays, if there is one. */
function keptOf(key: string, update: Update): SegmentTranslation | undefined {
  const entry = update.entries.get(key);
  return entry && !isDue(entry, update) ? { inlines: entry.translation } : undefined;
}

/** The source with the translations that stay, for where no person has touched the old file. */
export function rewritten(update: Update): Updating {
  const { source } = update;
  const kept = source.segments.map((segment) =>
    segment.target || update.entries.get(keyOf(segment))?.made.by !== 'machine'
      ? undefined
      : keptOf(keyOf(segment), update),
  );
  return {
    segments: source.segments.map((segment, at) => ({
      ...segment,
      target: segment.target ?? kept[at]?.inlines,
    })),
    merge: (translations) => source.merge(kept.map((one, at) => translations[at] ?? one)),
    written: new Set(source.segments.filter(({ target }, at) => !target && !kept[at]).map(keyOf)),
  };
}

/** The machine's entries that have lost their source. A row of many languages is not the machine's to remove. */
function obsoleteIn({ format, entries }: Update): Set<string> {
  const gone = [...entries].filter(([, { source, made }]) => !source && made.by === 'machine');
  return new Set(isMultilingual(format) ? [] : gone.map(([key]) => key));
}

function noteLeftOut(keys: string[], { options, note }: Grafted): void {
  if (keys.length > 0)
    note(`${options.name}: could not add ${listed(keys, 5)}: the file has something of another shape there`);
}

/** The machine translates the source's entries, and those are moved over. */
function withEntries(update: Grafted): Updating {
  const { source, entries, old, graft, options, to, note } = update;
  const plurals = new Set(
    [...entries].filter(([, { made }]) => made.by !== 'machine').map(([key]) => generalKey(key)),
  );
  // A person's plural gets only the forms without which ordinary numbers would have none.
  const isSpare = (key: string, category = categoryOf(key) ?? 'other'): boolean =>
    category !== 'other' &&
    !entries.has(key) &&
    plurals.has(generalKey(key)) &&
    !categoriesOf(to).get(category)?.length;
  const keys = new Set(source.segments.map(keyOf));
  const isReshaped = (key: string, other = reshapedKey(key)): boolean =>
    !entries.has(key) && !keys.has(other) && (entries.get(other)?.made.by ?? 'machine') !== 'machine';
  const isWanted = ({ key = '', source: text }: Segment): boolean =>
    !keptOf(key, update) &&
    !isSpare(key) &&
    !isReshaped(key) &&
    (writeInlines(text) !== '' || entries.has(key));
  const add = new Set(source.segments.filter(isWanted).map(keyOf));
  const written = new Set<string>();
  const onAdded: Changes['onAdded'] = (keys, areItems) => {
    for (const key of keys) if (!keptOf(key, update)) written.add(key);
    if (areItems && keys.length > 0)
      note(
        `${options.name}: added ${keys[0]} at the end of its list. Check that the list has the source's order`,
      );
  };
  return {
    segments: source.segments.map((segment) =>
      add.has(keyOf(segment)) ? segment : { ...segment, locked: true },
    ),
    merge(translations) {
      const fresh = source.merge(
        source.segments.map((segment, at) => translations[at] ?? keptOf(keyOf(segment), update)),
      );
      const bytes = graft(old, fresh, { add, replace: add, remove: obsoleteIn(update), onAdded }, options);
      const prose = source.segments.filter(({ locked }) => !locked).map(keyOf);
      noteLeftOut(
        prose.filter((key) => add.has(key) && !written.has(key)),
        update,
      );
      return bytes;
    },
    written,
  };
}

/** The source's new messages are moved over, and the machine translates them there, with that file's plurals. */
async function withMessages(update: Grafted): Promise<Updating> {
  const { format, source, sourceBytes, entries, old, graft, options } = update;
  const sources = byKey(source.segments);
  const present = byKey((await extractTranslation(old, format, options)).segments);
  const isLacking = (key: string): boolean => {
    const entry = entries.get(key);
    return entry ? entry.made.by === 'machine' && isStale(entry) : !present.has(key);
  };
  const add = new Set([...sources.keys()].filter(isLacking));
  const replace = new Set([...present.keys()].filter((key) => add.has(key) || !entries.has(key)));
  const bytes = graft(
    old,
    sourceBytes,
    { add, replace, remove: obsoleteIn(update), onAdded: () => undefined },
    options,
  );
  const document = await extractTranslation(bytes, format, options);
  noteLeftOut(missingFrom(source.segments, document.segments).map(keyOf), update);

  const written = new Set<string>();
  const given = new Map<number, SegmentTranslation>();
  const segments = document.segments.map((segment, at) => {
    const key = keyOf(segment);
    const [entry, own] = [entries.get(key), sources.get(key)];
    const isOpen = entry ? entry.made.by === 'machine' : !segment.target;
    // What the source's own file has for a translation is a person's.
    if (isOpen && own?.target && digestOfText(own.target) !== digestOfText(segment.target))
      given.set(at, { inlines: own.target, reviewed: own.isConfirmed });
    else if (isOpen && !own?.target && (!entry || !segment.target || isDue(entry, update))) written.add(key);
    return {
      ...segment,
      line: (own ?? segment).line,
      target: written.has(key) ? undefined : (segment.target ?? own?.target),
    };
  });
  return {
    segments,
    merge: (translations) => document.merge(segments.map((_, at) => translations[at] ?? given.get(at))),
    written,
  };
}

/** The old file, with nothing else changed. */
export async function grafted(update: Grafted): Promise<Updating> {
  return isBilingual(update.format) ? withMessages(update) : withEntries(update);
}

/** The last guard before a person's file is replaced. */
export function refuseLoss(name: string, before: Map<string, Entry>, after: Map<string, Entry>): void {
  const texts = new Set(Array.from(after.values(), ({ now }) => now.translation));
  const lost = [...before].find(([, { made }]) => made.by !== 'machine' && !texts.has(made.translation));
  if (lost) throw new UserError(`${name} is left as it was: adding to it would have changed ${lost[0]}`);
}
