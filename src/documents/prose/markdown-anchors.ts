/** A heading's automatic anchor is made of its words. One that is linked to keeps its old anchor too. */
import { type Edit, insertion } from '../text-format.ts';
import { linksIn } from './links.ts';
import { type MarkdownNode, spanOf, TEXT_BLOCKS } from './markdown-tree.ts';

const wordsOf = ({ type, value = '', children }: MarkdownNode): string =>
  children?.map(wordsOf).join('') ?? (type === 'html' ? '' : value);

/** As GitHub makes it. */
const slugOf = (heading: MarkdownNode): string =>
  wordsOf(heading)
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}_ -]/gu, '')
    .replaceAll(' ', '-');

const headingsUnder = (node: MarkdownNode): MarkdownNode[] =>
  node.type === 'heading'
    ? [node]
    : TEXT_BLOCKS.has(node.type)
      ? []
      : (node.children?.flatMap(headingsUnder) ?? []);

/** The anchors to put before the linked headings that `changes` touch. `fromOthers` are those that other files link to. */
export function keepAnchors(
  text: string,
  root: MarkdownNode,
  changes: readonly Edit[],
  fromOthers: readonly string[] = [],
): Edit[] {
  const linked = new Set([
    ...fromOthers,
    ...linksIn(text).flatMap(({ path, anchor }) => (path ? [] : anchor)),
  ]);
  if (linked.size === 0) return [];
  const newline = /\r\n?|\n/.exec(text)?.[0] ?? '\n';
  const changed = new Set(changes.map(({ start }) => start));
  const topmost = new Set(root.children);
  const seen = new Map<string, number>();
  return headingsUnder(root).flatMap((node) => {
    if (!node.children?.length) return [];
    const slug = slugOf(node);
    const before = seen.get(slug) ?? 0;
    seen.set(slug, before + 1);
    const name = before > 0 ? `${slug}-${before}` : slug;
    const [{ start }, words] = [spanOf(node), spanOf(node.children[0]).start];
    if (!linked.has(name) || !changed.has(words)) return [];
    const anchor = `<a id="${name}"></a>`;
    if (!topmost.has(node)) {
      const lineStart = text.lastIndexOf(newline.slice(-1), start) + 1;
      const nextLine = newline + text.slice(lineStart, start).replace(/[^>\s]/g, ' ');
      // A blank line would loosen a list, so only an underlined heading gets one.
      return insertion(start, anchor + nextLine.repeat(text[start] === '#' ? 1 : 2));
    }
    const isApart = start === 0 || text.endsWith(newline + newline, start);
    return insertion(start, `${isApart ? '' : newline}${anchor}${newline}${newline}`);
  });
}
