/** A key names a message in every language. A plural's forms share theirs, and add a category: `files[few]`. */
import { type Inline, isCode } from '../../text/frame/inline.ts';
import type { Segment } from '../document.ts';

const CATEGORY = /\[(?:zero|one|two|few|many|other)\]$/;

export const pluralKey = (key: string, category: string): string => `${key}[${category}]`;

/** That of the form which a source surely has. */
export const generalKey = (key = ''): string => key.replace(CATEGORY, '[other]');

/** Qt and gettext number their forms. */
export const messageKey = (key = ''): string => generalKey(key).replace(/\[\d+\]$/, '[other]');

/** One language may need a plural where another has a plain message. This is the key in the other shape. */
export const reshapedKey = (key = ''): string =>
  CATEGORY.test(key) ? key.replace(CATEGORY, '') : pluralKey(key, 'other');

export const categoryOf = (key: string): string | undefined => CATEGORY.exec(key)?.[0].slice(1, -1);

/** The sources whose keys a translation lacks. They have no line in it, so their key is their place. */
export function missingFrom(sources: Segment[], targets: Segment[]): (Segment & { target: Inline[] })[] {
  const translated = new Set(targets.map(({ key }) => messageKey(key)));
  return sources
    .filter(
      ({ key, locked }) => !locked && !translated.has(messageKey(key)) && !translated.has(reshapedKey(key)),
    )
    .map((segment) => ({ ...segment, place: segment.key, target: [] }));
}

/** Android's `<xliff:g>` is a hint to translators, which they change or leave out. What it holds counts. */
const HINT = /<\/?xliff:g\b[^>]*>/g;

const withoutHints = (inlines: Inline[]): Inline[] =>
  inlines.map((inline) => {
    if (!isCode(inline) || !inline.markup.startsWith('<xliff:g')) return inline;
    const markup = inline.markup.replace(HINT, '');
    return markup.includes('%') ? markup : { ...inline, markup };
  });

/** Each translation with its source, at the translation's line, and then the sources that lack one. */
export function pairByKey(sources: Segment[], targets: Segment[]): (Segment & { target: Inline[] })[] {
  const byKey = new Map(sources.map((segment) => [segment.key, segment]));
  const paired = targets.flatMap(({ key, line, source: target }) => {
    // Languages have different categories. One that the source lacks translates its `other`.
    const segment = byKey.get(key) ?? byKey.get(generalKey(key)) ?? byKey.get(reshapedKey(key));
    if (!segment || segment.locked) return [];
    const plural = segment.plural && { ...segment.plural, source: segment.plural.source.replace(HINT, '') };
    return {
      ...segment,
      key,
      sense: key,
      line,
      plural,
      source: withoutHints(segment.source),
      target: withoutHints(target),
    };
  });
  return [...paired, ...missingFrom(sources, targets)];
}
