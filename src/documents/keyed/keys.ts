/** A key names a message in every language. A plural's forms share theirs, and add a category: `files[few]`. */
import type { Inline } from '../../text/frame/inline.ts';
import type { Segment } from '../document.ts';

const CATEGORY = /\[(?:zero|one|two|few|many|other)\]$/;

export const pluralKey = (key: string, category: string): string => `${key}[${category}]`;

/** That of the form which a source surely has. */
export const generalKey = (key = ''): string => key.replace(CATEGORY, '[other]');

/** Qt and gettext number their forms. */
export const messageKey = (key = ''): string => generalKey(key).replace(/\[\d+\]$/, '[other]');

export const categoryOf = (key: string): string | undefined => CATEGORY.exec(key)?.[0].slice(1, -1);

/** The sources whose keys a translation lacks. They have no line in it, so their key is their place. */
export function missingFrom(sources: Segment[], targets: Segment[]): (Segment & { target: Inline[] })[] {
  const translated = new Set(targets.map(({ key }) => messageKey(key)));
  return sources
    .filter(({ key, locked }) => !locked && !translated.has(messageKey(key)))
    .map((segment) => ({ ...segment, place: segment.key, target: [] }));
}

/** Each translation with its source, at the translation's line, and then the sources that lack one. */
export function pairByKey(sources: Segment[], targets: Segment[]): (Segment & { target: Inline[] })[] {
  const byKey = new Map(sources.map((segment) => [segment.key, segment]));
  const paired = targets.flatMap(({ key, line, source: target }) => {
    // Languages have different categories. One that the source lacks translates its `other`.
    const segment = byKey.get(key) ?? byKey.get(generalKey(key));
    return segment && !segment.locked ? { ...segment, key, sense: key, line, target } : [];
  });
  return [...paired, ...missingFrom(sources, targets)];
}
