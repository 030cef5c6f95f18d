/** Links to the headings of Markdown files, found without parsing. One too many only keeps a needless anchor. */
import type { DocumentOptions } from '../document.ts';
import { decode } from '../encoding.ts';

const LINK = /(?:\]\([ \t]*|\]:[ \t]*|href=["']?)<?([^\s#()"'<>]{0,999})#([^\s)"'>]+)/g;
/** Such a file is linked to by its folder too. */
const INDEX = /^(?:_?index|readme)$/;

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** Sites link to `guide.md` as `guide.html` or `guide/`, and from a root that only they know. So a page goes by its name. */
function pageOf(path: string): string {
  const names = path
    .toLowerCase()
    .replace(/\.(?:md|markdown|html?)$/, '')
    .split(/[/\\]/);
  return names.findLast((name) => name && !INDEX.test(name)) ?? '.';
}

/** Each link's path, which is empty within the file, and its anchor. */
export const linksIn = (text: string): { path: string; anchor: string }[] =>
  Array.from(text.matchAll(LINK), ([, path, anchor]) => ({
    path: decoded(path.replace(/\?.*/, '')),
    anchor: decoded(anchor).toLowerCase(),
  }));

export const isMarkdown = (path: string): boolean => /\.(?:md|markdown)$/i.test(path);
export const mayHoldLinks = (path: string): boolean => isMarkdown(path) || /\.x?html?$/i.test(path);

/** The links among the files of one job. */
export class Links {
  private readonly anchors = new Map<string, Set<string>>();

  add(bytes: Uint8Array, options: Pick<DocumentOptions, 'name' | 'encoding'>): void {
    for (const { path, anchor } of linksIn(decode(bytes, undefined, { ...options, lossy: true }).text)) {
      if (!path || /^(?:\w+:|\/\/)/.test(path)) continue;
      const page = pageOf(path).replace(/^\.\.$/, '.');
      this.anchors.set(page, (this.anchors.get(page) ?? new Set<string>()).add(anchor));
    }
  }

  /** The anchors that the file at `path` must keep. */
  into(path: string): string[] {
    if (!isMarkdown(path)) return [];
    const isIndex = pageOf(path.replace(/^.*[/\\]/s, '')) === '.';
    const pages = isIndex ? [pageOf(path), '.'] : [pageOf(path)];
    return [...new Set(pages.flatMap((page) => [...(this.anchors.get(page) ?? [])]))].sort();
  }
}
