/** A heading's automatic anchor is made of its words. One that the file links to keeps its old anchor too. */
import type { Edit } from '../text-format.ts';
import { type MarkdownNode, spanOf } from './markdown-tree.ts';

const LINK = /(?:\]\(|\]:[ \t]*|href=["'])<?#([^\s)"'>]+)/g;

const wordsOf = ({ type, value = '', children }: MarkdownNode): string =>
  children?.map(wordsOf).join('') ?? (type === 'html' ? '' : value);

/** As GitHub makes it. */
const slugOf = (heading: MarkdownNode): string =>
  wordsOf(heading)
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}_ -]/gu, '')
    .replaceAll(' ', '-');

/** The anchors to put before the linked headings that `changes` touch. */
export function keepAnchors(text: string, { children = [] }: MarkdownNode, changes: readonly Edit[]): Edit[] {
  const linked = new Set(Array.from(text.matchAll(LINK), ([, name]) => name.toLowerCase()));
  if (linked.size === 0) return [];
  const newline = /\r\n?|\n/.exec(text)?.[0] ?? '\n';
  const changed = new Set(changes.map(({ start }) => start));
  const seen = new Map<string, number>();
  return children.flatMap((node) => {
    if (node.type !== 'heading' || !node.children?.length) return [];
    const slug = slugOf(node);
    const before = seen.get(slug) ?? 0;
    seen.set(slug, before + 1);
    const name = before > 0 ? `${slug}-${before}` : slug;
    const isLinked = linked.has(name) || linked.has(encodeURIComponent(name).toLowerCase());
    if (!isLinked || !changed.has(spanOf(node.children[0]).start)) return [];
    const { start } = spanOf(node);
    const isApart = start === 0 || text.endsWith(newline + newline, start);
    return { start, end: start, text: `${isApart ? '' : newline}<a id="${name}"></a>${newline}${newline}` };
  });
}
