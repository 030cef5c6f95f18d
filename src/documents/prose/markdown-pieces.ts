/** The parser's time grows with the square of a document's lists and quotes, so a long one is parsed in pieces. */
import { fromMarkdown, type Options } from 'mdast-util-from-markdown';

interface Point {
  offset?: number;
  line: number;
}

export interface MarkdownNode {
  type: string;
  children?: MarkdownNode[];
  value?: string;
  position?: { start: Point; end: Point };
  /** Of a link or an image that refers to a definition. */
  referenceType?: string;
  /** Of a definition: its label, in lower case. */
  identifier?: string;
  title?: string | null;
}

type Extension = NonNullable<Options['extensions']>[number];

/** In characters, unless one block is longer. */
const PIECE_LENGTH = 10_000;

interface Piece {
  start: number;
  end: number;
  blocks: MarkdownNode[];
}

function* nodesUnder(blocks: MarkdownNode[]): Iterable<MarkdownNode> {
  for (const waiting = [...blocks]; waiting.length > 0;) {
    const node = waiting.pop() as MarkdownNode;
    for (const child of node.children ?? []) waiting.push(child);
    yield node;
  }
}

/** Takes the last block or list item out, since it may go on, and gives its line's offset. 0 if that is not safe. */
function dropLast(text: string, blocks: MarkdownNode[]): number {
  const items = blocks.at(-1)?.type === 'list' ? blocks.at(-1)?.children : undefined;
  const siblings = items && items.length > 1 ? items : blocks;
  const [before, last] = [siblings.at(-2)?.position, siblings.at(-1)?.position];
  // What touches the block before it may turn out to be a part of that.
  if (!before || !last || (siblings === blocks && last.start.line < before.end.line + 2)) return 0;
  siblings.pop();
  const start = text.slice(0, last.start.offset);
  return Math.max(start.lastIndexOf('\n'), start.lastIndexOf('\r')) + 1;
}

/** Brackets are a link or a footnote only if that is defined, which it may be in another piece. */
function knowing(definitions: MarkdownNode[]): Extension {
  const [defined, gfmFootnotes] = ['definition', 'footnoteDefinition'].map((kind) => {
    const labels = new Set(
      definitions.map(({ type, identifier }) => type === kind && identifier?.toUpperCase()),
    );
    // The parser would search a list at each bracket.
    return Object.assign([], { includes: (label: string) => labels.has(label) });
  });
  return {
    document: {
      null: {
        tokenize(_effects, _ok, refuse) {
          Object.assign(this.parser, { defined, gfmFootnotes });
          return refuse;
        },
      },
    },
  };
}

/** The tree of the whole, except that a long list may become several. */
export function parseInPieces(text: string, options: Options, pieceLength = PIECE_LENGTH): MarkdownNode {
  const pieces: Piece[] = [];
  for (let start = 0, length = pieceLength; start < text.length;) {
    const end = text.indexOf('\n', start + length) + 1 || text.length;
    const { children: blocks } = fromMarkdown(text.slice(start, end), options);
    const taken = end === text.length ? end - start : dropLast(text.slice(start, end), blocks);
    if (taken > 0) pieces.push({ start, end: (start += taken), blocks });
    length = taken > 0 ? pieceLength : 4 * length;
  }
  const definitions = [...nodesUnder(pieces.flatMap(({ blocks }) => blocks))].filter(({ type }) =>
    /definition$/i.test(type),
  );
  const informed = { ...options, extensions: [...(options.extensions ?? []), knowing(definitions)] };
  let lines = 0;
  const children = pieces.flatMap(({ start, end, blocks: first }) => {
    const own = text.slice(start, end);
    const mayRefer = pieces.length > 1 && definitions.length > 0 && own.includes('[');
    const blocks = mayRefer ? fromMarkdown(own, informed).children : first;
    for (const node of nodesUnder(blocks)) {
      const { start: from, end: to } = node.position ?? {};
      const move = ({ offset = 0, line = 1 } = {}): Point => ({ offset: offset + start, line: line + lines });
      node.position = { start: move(from), end: move(to) };
    }
    lines += own.match(/\r\n?|\n/g)?.length ?? 0;
    return blocks;
  });
  return { type: 'root', children };
}
