/** YAML, as Rails, Symfony and Hugo keep their messages. */
import {
  Composer,
  type CST,
  isAlias,
  isCollection,
  isMap,
  isNode,
  isScalar,
  Lexer,
  type Pair,
  Parser,
  type Scalar,
  type YAMLSeq,
} from 'yaml';
import { UserError } from '../../../base/errors.ts';
import type { DocumentOptions, Format } from '../../document.ts';
import { type Edit, type Extraction, lineEndOf, type Merge, textFormat } from '../../text-format.ts';
import { DIALECTS } from '../dialects.ts';
import { readEntries } from '../entries.ts';
import { escapeUnit, withLineFeeds } from '../escapes.ts';
import { treeGraft } from '../graft/graft.ts';
import type { Part } from '../graft/part.ts';
import { entriesIn, type Member, partOf, type Text, underLanguage } from './members.ts';
import { errorAtOffset, MAX_DEPTH } from '../syntax-error.ts';

/** Ruby and Python read YAML 1.1, in which these are not text unless they are quoted. */
const KEYWORD = /^(?:y|n|yes|no|on|off|true|false|null)$/i;
/** Ruby's symbols, and switches. A capital makes "Yes" a label. */
const PLAIN_DATA = /^(?::\w+|yes|no|on|off)$/;
/** Rails reads these as names. */
const RAILS_SETTING = /^(?:date\.order\.|i18n\.)|\.round_mode$/;
/** Only double quotes can hold these. */
const NEEDS_ESCAPE = /[\p{Cc}\u2028\u2029\ufeff\ufffe\uffff]/gu;

const doubleQuoted = (text: string): string => JSON.stringify(text).replace(NEEDS_ESCAPE, escapeUnit);
const needsEscape = (text: string): boolean => text.search(NEEDS_ESCAPE) >= 0;

function writeInline(text: string, { type }: Scalar, inFlow: boolean): string {
  if (needsEscape(text)) return doubleQuoted(text);
  if (type === 'QUOTE_SINGLE') return `'${text.replaceAll("'", "''")}'`;
  const mayBePlain = /^\p{L}/u.test(text) && !/: | #|[: ]$/.test(text) && !KEYWORD.test(text);
  return type === 'PLAIN' && mayBePlain && !(inFlow && /[,:?[\]{}]/.test(text)) ? text : doubleQuoted(text);
}

/** `written` is the source's block, from its `|` or `>` to its last word. */
function writeBlock(text: string, written: string): string {
  const [, style, comment, lineEnd, indent] = /^(\S+)(.*)(\r?\n)(?: *\r?\n)*( *)/.exec(written) ?? [];
  const isFolded = style.startsWith('>');
  const lines = text
    .trimEnd()
    .replace(/\n+/g, isFolded ? '$&\n' : '$&')
    .split('\n');
  // A space at the start of a line would change the indentation, or stop the folding.
  const isSpaced = (isFolded ? /^\s/ : /^$|^\s/).test(lines[0]) || (isFolded && /\n /.test(text));
  if (isSpaced || !lines[0] || /\d/.test(style) || lines.some(needsEscape))
    return doubleQuoted(text) + comment;
  return [style + comment, ...lines.map((line) => line && indent + line)].join(lineEnd);
}

function textOf(file: string, scalar: Scalar, inFlow: boolean): Text | undefined {
  const { value, type, tag, range } = scalar;
  if (typeof value !== 'string' || !range || (type === 'PLAIN' && PLAIN_DATA.test(value))) return undefined;
  if (tag && tag !== '!' && !tag.endsWith(':str')) return undefined;
  const [start, end] = range;
  const written = file.slice(start, end).trimEnd();
  const isBlock = type?.startsWith('BLOCK');
  if (isBlock && !value.trim()) return undefined;
  const write = (text: string): string =>
    isBlock ? writeBlock(text, written) : writeInline(text, scalar, inFlow);
  return { start, end: start + written.length, text: value, write };
}

/** Stops at the first value that lies too deep. */
function* tokensOf(file: string, { name }: DocumentOptions): Generator<CST.Token> {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(file)) {
    yield* parser.next(lexeme);
    // The stack also holds the document, and a scalar.
    if (parser.stack.length > MAX_DEPTH + 2)
      throw errorAtOffset(name, file, parser.offset, `values are nested more than ${MAX_DEPTH} deep`);
  }
  yield* parser.end();
}

/** The members of each document in the file, and the edits that rename their language. */
function parse(text: string, options: DocumentOptions): { members: Member[]; labels: Edit[] }[] {
  const [file, lineEnd] = [withLineFeeds(text), lineEndOf(text)];
  const anchors = new Set<string>();

  /** `start` is that of the key or the dash. The range of a block runs on over the comments after it. */
  function memberOf(name: string, start: number, node: unknown, inFlow: boolean): Member {
    const value = valueOf(node, inFlow);
    const isBlock = Array.isArray(value) && isCollection(node) && !node.flow;
    const last = (isBlock ? value.at(-1)?.end : undefined) ?? (isNode(node) ? node.range?.[1] : undefined);
    const end = start + file.slice(start, last ?? start).trimEnd().length;
    const isEmpty = (isScalar(node) && node.value === null) || undefined;
    return { name, value, start, end, isEmpty, hasCommas: inFlow };
  }
  function pairOf({ key, value }: Pair, inFlow: boolean): Member {
    const [start = 0, end = 0] = (isNode(key) ? key.range : undefined) ?? [];
    if (!isScalar(key)) return memberOf(String(key), start, value, inFlow);
    if (key.anchor) anchors.add(key.anchor);
    const separator = (): string =>
      inFlow ? ', ' : lineEnd + ' '.repeat(start - file.lastIndexOf('\n', start) - 1);
    const write = (name: string): string => writeInline(name, key, inFlow);
    const member = memberOf(key.source ?? '', start, value ?? key, inFlow);
    return { ...member, value: value ? member.value : undefined, key: { start, end, write, separator } };
  }
  function itemOf(list: YAMLSeq, at: number, inFlow: boolean): Member {
    const item = list.items[at];
    const token = list.srcToken?.type === 'block-seq' ? list.srcToken.items[at] : undefined;
    const dash = token?.start.find(({ type }) => type === 'seq-item-ind')?.offset;
    const start = dash ?? (isNode(item) ? item.range?.[0] : undefined) ?? 0;
    return { ...memberOf(String(at), start, item, inFlow), isItem: true };
  }
  /** An alias gives nothing: it follows its anchor. */
  function valueOf(node: unknown, inFlow: boolean): Member['value'] {
    if (!isNode(node)) return undefined;
    const fail = (problem: string): Error => errorAtOffset(options.name, file, node.range?.[0] ?? 0, problem);
    if (node.anchor) anchors.add(node.anchor);
    if (isAlias(node) && !anchors.has(node.source)) throw fail(`broken YAML: *${node.source} has no anchor`);
    if (isScalar(node)) return textOf(file, node, inFlow);
    if (!isCollection(node)) return undefined;
    const flow = inFlow || node.flow === true;
    return isMap(node)
      ? node.items.map((pair) => pairOf(pair, flow))
      : node.items.map((_, at) => itemOf(node, at, flow));
  }

  // The search for keys that repeat takes quadratic time, and Rails allows them.
  const settings = { uniqueKeys: false, prettyErrors: false, keepSourceTokens: true };
  return Array.from(new Composer(settings).compose(tokensOf(file, options)), ({ errors, contents }) => {
    for (const { pos, message } of errors)
      throw errorAtOffset(options.name, file, pos[0], `broken YAML: ${message}`);
    const root = valueOf(contents, false);
    if (root && !Array.isArray(root))
      throw new UserError(
        `${options.name} holds no keys. To translate it line by line, give --input-format text`,
      );
    return underLanguage(root ?? [], options);
  });
}

function read(file: string, extraction: Extraction): Merge {
  const documents = parse(file, extraction);
  const entries = documents
    .flatMap(({ members }) => entriesIn(file, members))
    .map((entry) => ({ ...entry, locked: RAILS_SETTING.test(entry.key) }));
  const labels = documents.flatMap((document) => document.labels);
  return readEntries(file, extraction, DIALECTS.yaml, entries, labels);
}

const outline = (file: string, options: DocumentOptions): Part[] =>
  parse(file, options).flatMap(({ members }) => members.map(partOf));

export const extract: Format['extract'] = textFormat(read);
export const graft: Format['graft'] = treeGraft({ read, outline, mayIndent: true });
