/** Brings entries from one file into an earlier translation of it, whose own entries, comments and order stay. */
import { firstWhere } from '../../../base/lists.ts';
import type { Changes, DocumentOptions, Format } from '../../document.ts';
import { decode, encode, forTranslation } from '../../encoding.ts';
import { applyEdits, type Edit, type Extraction, lineEndOf, type Span } from '../../text-format.ts';
import { additions, fitted, type Placed, removals } from './layout.ts';
import type { Part } from './part.ts';

export interface Grafting {
  read: (text: string, extraction: Extraction) => unknown;
  outline: (text: string, options: DocumentOptions) => Part[];
  declaration?: RegExp;
  /** No value holds the indentation of its lines. */
  mayIndent?: boolean;
  /** Readies the old text for the other's entries. */
  prepare?: (old: string, fresh: string, options: DocumentOptions) => string;
}

interface Outlined extends Placed {
  keysIn: (part: Span) => string[];
}

function outlined(text: string, { read, outline }: Grafting, options: DocumentOptions): Outlined {
  const found: { start: number; key: string }[] = [];
  read(text, {
    ...options,
    note: () => undefined,
    add(start, segment) {
      found.push({ start, key: segment.key ?? '' });
      return { ...segment, line: 0 };
    },
  });
  found.sort((a, b) => a.start - b.start);
  const keysIn = ({ start, end }: Span): string[] =>
    found
      .slice(
        firstWhere(found, (one) => one.start >= start),
        firstWhere(found, (one) => one.start >= end),
      )
      .map(({ key }) => key);
  return { text, parts: outline(text, options), lineEnd: lineEndOf(text), keysIn };
}

const areAlike = ([one]: Part[] = [], [other]: Part[] = []): boolean =>
  !!one && !!other && one.hasCommas === other.hasCommas && one.isItem === other.isItem;

const holdsSource = ({ isSource, parts }: Part): boolean => isSource ?? parts?.some(holdsSource) ?? false;

function withAdded(old: Outlined, fresh: Outlined, changes: Changes, mayIndent: boolean): string {
  const { add, replace, remove, onAdded } = changes;
  const edits: Edit[] = [];
  const isDue = (part: Part): boolean => fresh.keysIn(part).some((key) => add.has(key));
  const isWanted = (part: Part): boolean => !part.isUntranslatable && isDue(part);
  const mayGo = (part: Part): boolean => {
    const keys = old.keysIn(part);
    if (keys.length === 0) return part.isEmpty ?? part.parts?.length === 0;
    return keys.every((key) => replace.has(key) || remove.has(key));
  };

  function visit(ours: Part[], theirs: Part[]): void {
    const byName = new Map(ours.map((part) => [part.name, part]));
    const lastWanted = theirs.findLastIndex(isWanted);
    const anchors = new Map<Part, Part | undefined>();
    let anchor: Part | undefined;
    for (const [at, part] of theirs.entries()) {
      const own = byName.get(part.name);
      if (!own) {
        // A list cannot have gaps.
        const isNeeded = part.isItem ? at <= lastWanted : isWanted(part) || holdsSource(part);
        if (isNeeded) anchors.set(part, anchor);
        if (isNeeded) onAdded(fresh.keysIn(part), part.isItem === true);
        continue;
      }
      anchor = own;
      if (areAlike(own.parts, part.parts) && !part.isSource) visit(own.parts ?? [], part.parts ?? []);
      else if (part.isSource ?? (isDue(part) && mayGo(own))) {
        edits.push({ ...own, text: fitted(fresh, part, old, own, mayIndent) });
        onAdded(fresh.keysIn(part), false);
      }
    }
    for (const edit of additions({ ...old, parts: ours }, { ...fresh, parts: theirs }, anchors, mayIndent))
      edits.push(edit);
  }
  if (areAlike(old.parts, fresh.parts)) visit(old.parts, fresh.parts);
  return applyEdits(old.text, edits);
}

function withRemoved(old: Outlined, remove: ReadonlySet<string>): string {
  const isGone = (part: Part): boolean => {
    const keys = old.keysIn(part);
    return keys.length > 0 && keys.every((key) => remove.has(key));
  };
  const visit = (parts: Part[]): Edit[] => {
    const gone = new Set(parts.filter(isGone));
    const inner = parts.flatMap((part) => (gone.has(part) ? [] : visit(part.parts ?? [])));
    return [...removals({ ...old, parts }, gone), ...inner];
  };
  return applyEdits(old.text, visit(old.parts));
}

/** Makes a format's `graft` of a function on texts. The result has the old file's encoding. */
export function textGraft(
  graft: (old: string, fresh: string, changes: Changes, options: DocumentOptions) => string,
  declaration?: RegExp,
): NonNullable<Format['graft']> {
  return (oldBytes, freshBytes, changes, options) => {
    const [old, fresh] = [oldBytes, freshBytes].map((bytes) =>
      decode(bytes, declaration, forTranslation(bytes, options)),
    );
    const text = graft(old.text, fresh.text, changes, options);
    const note = (message: string): void => options.note?.(`${options.name}: ${message}`);
    return text === old.text ? oldBytes : encode({ ...old, text }, declaration, note);
  };
}

/** The same for a format whose entries make a tree. */
export function treeGraft(grafting: Grafting): NonNullable<Format['graft']> {
  return textGraft((oldText, freshText, changes, options) => {
    const fresh = outlined(freshText, grafting, options);
    const old = outlined(grafting.prepare?.(oldText, freshText, options) ?? oldText, grafting, options);
    if (old.parts.length === 0) {
      changes.onAdded(fresh.keysIn({ start: 0, end: freshText.length }), false);
      return freshText;
    }
    const text = withAdded(old, fresh, changes, grafting.mayIndent === true);
    return changes.remove.size > 0 ? withRemoved(outlined(text, grafting, options), changes.remove) : text;
  }, grafting.declaration);
}
