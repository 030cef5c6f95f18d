/** Writes a translation as Markdown in which the text stays text, and emphasis stays emphasis. */
import { type Code, type Inline, isCode, joinText, mapCodes, pairTags } from '../../text/frame/inline.ts';
import { EMPHASIS_TAGS, FOREIGN, type MarkdownNode, parseMarkdown, spanOf } from './markdown-tree.ts';

const SIGNS = /[\\`*[\]~|]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|<(?! )|&(?=#?\w+;|$)/gu;
const BLOCK_START = /\n(?:\d{1,9}(?=[.)](?:\s|$))|(?=[-+=#>]|:[-:]))/g;

/** An address without brackets takes in all that touches it, but for the marks that end a sentence. */
const BARE_ADDRESS = /^(?:[a-z]{2,9}:\/\/|www\.|[\w.+-]+@)/i;

export const escapeSigns = (text: string): string =>
  text.replace(SIGNS, '\\$&').replace(FOREIGN, (formula) => formula.replaceAll('$', '\\$'));

function escape(text: string, before: Code | undefined, after: Code | undefined): string {
  const startsLine = !before || before.markup.endsWith('\n');
  const lines = escapeSigns(startsLine ? `\n${text}` : text).replace(/[ \t\r]*[\r\n]\s*/g, '\n');
  let escaped = lines.replace(BLOCK_START, '$&\\').slice(startsLine ? 1 : 0);
  // These would make a link of a note's sign, a picture of a link, and the end of a heading.
  if (before?.markup.endsWith(']')) escaped = escaped.replace(/^[(:]/, '\\$&');
  if (after?.markup.startsWith('[')) escaped = escaped.replace(/!$/, '\\!');
  if (BARE_ADDRESS.test(before?.markup ?? '') && !/^[?!.,:;)"']*(?:\s|$)/.test(escaped))
    escaped = ` ${escaped}`;
  if (BARE_ADDRESS.test(after?.markup ?? '') && !/[\s("']$/.test(escaped)) escaped += ' ';
  return after ? escaped : escaped.trimEnd().replace(/(?<=\s)#+$/, '\\$&');
}

function write(inlines: Inline[]): { text: string; starts: Map<Code, number> } {
  let text = '';
  const starts = new Map<Code, number>();
  inlines.forEach((inline, at) => {
    const [before, after] = [inlines[at - 1], inlines[at + 1]] as (Code | undefined)[];
    if (!isCode(inline)) return void (text += escape(inline, before, after));
    // Two spans of code would read as one.
    if (before?.markup?.endsWith('`') && inline.markup.startsWith('`')) text += ' ';
    starts.set(inline, text.length);
    text += inline.markup;
  });
  return { text, starts };
}

function emphasisIn(node: MarkdownNode): string[] {
  const { start, end } = spanOf(node);
  const inner = node.children?.flatMap(emphasisIn) ?? [];
  return EMPHASIS_TAGS[node.type] ? [`${start} ${end}`, ...inner] : inner;
}

const isEmphasis = ({ name = '' }: Code): boolean => !!EMPHASIS_TAGS[name];

/** Whether a delimiter can only open, or only close, which spares asking the parser. `§` stands for it. */
function isPlain(text: string, { role, markup }: Code, start: number): boolean {
  const around = `${text[start - 1] ?? ' '}§${text[start + markup.length] ?? ' '}`;
  return (role === 'open' ? /^ §[\p{L}\p{N}]/u : /^[\p{L}\p{N}]§[ .,:;!?]|^[.:!?]§ /u).test(around);
}

/** The text, unless its delimiters are not read as they are meant: that depends on the characters beside them. */
function writeFaithfully(inlines: Inline[]): string | undefined {
  const { text, starts } = write(inlines);
  const meant = [...pairTags([...starts.keys()].filter(isEmphasis))]
    .filter(([code]) => code.role === 'open')
    .map(([open, close]) => `${starts.get(open)} ${(starts.get(close) ?? 0) + close.markup.length}`);
  if ([...starts].every(([code, start]) => !isEmphasis(code) || isPlain(text, code, start))) return text;
  return String(emphasisIn(parseMarkdown(text)).sort()) === String(meant.sort()) ? text : undefined;
}

/** Lines are parted by LF alone. Emphasis is written as the source has it, or else with `*`, or else as HTML. */
export function writeMarkdown(translation: Inline[]): string {
  const inlines = joinText(translation);
  const respelt = (spell: (code: Code) => string): Inline[] =>
    mapCodes(inlines, (code) => (isEmphasis(code) ? { ...code, markup: spell(code) } : code));
  return (
    writeFaithfully(inlines) ??
    writeFaithfully(respelt(({ markup }) => markup.replaceAll('_', '*'))) ??
    write(respelt(({ role, name = '' }) => `<${role === 'close' ? '/' : ''}${EMPHASIS_TAGS[name]}>`)).text
  );
}
