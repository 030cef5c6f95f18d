/** The parser's time grows with the square of the nesting, and of a paragraph's length. So both are counted first. */
import { errorAt, type UserError } from '../../base/errors.ts';
import { lineAt } from '../../base/lines.ts';
import { type MarkdownNode, parseMarkdown, spanOf, TEXT_BLOCKS } from './markdown-tree.ts';

const MAX_DEPTH = 256;
const MAX_DELIMITERS = 4000;
const MAX_LENGTH = 100_000;

const DEEP_LINE = new RegExp(String.raw`^(?:[ \t]*(?:>|[-+*][ \t]|\d{1,9}[.)][ \t])){${MAX_DEPTH + 1}}`, 'm');
const DELIMITER = /[*_~[\]]/g;
/** The start of a line of prose, as against a list's item, a fence, a row or a definition. */
const PROSE = String.raw` {0,3}(?:[*_]{0,3}[\p{L}"'(\p{Pi}]|\x60[^\x60]|\[[^\]\n]{0,999}\]\()`;
const WRAPPED = new RegExp(String.raw`^((?: {0,3}>)*)${PROSE}.*(?:\r?\n\1${PROSE}.*)+`, 'gmu');
/** All that the parser finds within a paragraph. Without these and line breaks, its time is linear. */
const INLINE = [
  'codeText',
  'htmlText',
  'autolink',
  'characterEscape',
  'characterReference',
  'hardBreakEscape',
  'wwwAutolink',
  'protocolAutolink',
  'emailAutolink',
  'attention',
  'strikethrough',
  'labelStartLink',
  'labelStartImage',
  'labelEnd',
  'gfmFootnoteCall',
  'gfmPotentialFootnoteCall',
];

/** What a paragraph has too much of, if anything. */
function excessIn(text: string): string | undefined {
  if (text.length > MAX_DELIMITERS && (text.match(DELIMITER)?.length ?? 0) > MAX_DELIMITERS)
    return `${MAX_DELIMITERS.toLocaleString('en')} signs of links and emphasis`;
  return text.length > MAX_LENGTH ? `${MAX_LENGTH.toLocaleString('en')} characters` : undefined;
}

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
  if (deep >= 0) throw tooDeep(name, lineAt(text, deep));
  // Lists, tables and code have no blank lines either, so only the parser can tell.
  if (text.split(/\n[ \t\r]*\n/).some(excessIn)) {
    const unwrapped = text.replace(WRAPPED, (lines) => lines.replace(/[\r\n]/g, ' '));
    for (const node of nodesOf(name, parseMarkdown(unwrapped, INLINE))) {
      const excess = TEXT_BLOCKS.has(node.type) && excessIn(text.slice(spanOf(node).start, spanOf(node).end));
      if (excess)
        throw errorAt(name, lineAt(text, spanOf(node).start), `this paragraph has over ${excess}. Split it`);
    }
  }
  const root = parseMarkdown(text);
  nodesOf(name, root);
  return root;
}
