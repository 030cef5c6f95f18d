/** The parser's time grows with the square of the nesting, and of a paragraph's delimiters. So both are counted first. */
import { errorAt, type UserError } from '../../base/errors.ts';
import { type MarkdownNode, parseMarkdown, spanOf, TEXT_BLOCKS } from './markdown-tree.ts';

const MAX_DEPTH = 256;
const MAX_DELIMITERS = 4000;

const DEEP_LINE = new RegExp(String.raw`^(?:[ \t]*(?:>|[-+*][ \t]|\d{1,9}[.)][ \t])){${MAX_DEPTH + 1}}`, 'm');
const DELIMITER = /[*_~[\]]/g;
const DELIMITED = [
  'attention',
  'strikethrough',
  'labelStartLink',
  'labelStartImage',
  'labelEnd',
  'gfmFootnoteCall',
  'gfmPotentialFootnoteCall',
];

const isCrowded = (text: string): boolean =>
  text.length > MAX_DELIMITERS && (text.match(DELIMITER)?.length ?? 0) > MAX_DELIMITERS;

const tooDeep = (name: string, line = 1): UserError =>
  errorAt(name, line, `quotes, lists and emphasis are nested more than ${MAX_DEPTH} deep`);

function nodesOf(name: string, root: MarkdownNode): MarkdownNode[] {
  const levels = [[root]];
  for (let level = [root]; level.length > 0; levels.push(level)) {
    if (levels.length > MAX_DEPTH) throw tooDeep(name, level[0].position?.start.line);
    level = level.flatMap(({ children = [] }) => children);
  }
  return levels.flat();
}

export function parseWithinLimits(name: string, text: string): MarkdownNode {
  const deep = text.search(DEEP_LINE);
  if (deep >= 0) throw tooDeep(name, text.slice(0, deep).split(/\r\n?|\n/).length);
  // Lists, tables and code have no blank lines either, so only the parser can tell.
  if (text.split(/\n[ \t\r]*\n/).some(isCrowded)) {
    const crowded = nodesOf(name, parseMarkdown(text, DELIMITED)).find(
      (node) => TEXT_BLOCKS.has(node.type) && isCrowded(text.slice(spanOf(node).start, spanOf(node).end)),
    );
    const problem = `this paragraph has over ${MAX_DELIMITERS.toLocaleString('en')} signs of links and emphasis. Split it`;
    if (crowded) throw errorAt(name, crowded.position?.start.line ?? 1, problem);
  }
  const root = parseMarkdown(text);
  nodesOf(name, root);
  return root;
}
