/** YAML, as Rails, Symfony and Hugo keep their messages. */
import { isMap, isScalar, isSeq, type Pair, parseAllDocuments, type Scalar } from 'yaml';
import { UserError } from '../../base/errors.ts';
import type { Format } from '../document.ts';
import { type Extraction, lineEndOf, type Merge, textFormat } from '../text-format.ts';
import { DIALECTS } from './dialects.ts';
import { readEntries } from './entries.ts';
import { escapeUnit } from './escapes.ts';
import { entriesIn, type Member, type Text, underLanguage } from './nested.ts';
import { errorAtOffset, MAX_DEPTH } from './syntax-error.ts';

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

function read(file: string, extraction: Extraction): Merge {
  const lineEnd = lineEndOf(file);
  const tooDeep = `values are nested more than ${MAX_DEPTH} deep`;

  function memberOf({ key, value }: Pair, inFlow: boolean, depth: number): Member {
    const inner = valueOf(value, inFlow, depth);
    if (!isScalar(key) || !key.range) return { name: String(key), value: inner };
    const [start, end] = key.range;
    const separator = (): string =>
      inFlow ? ', ' : lineEnd + ' '.repeat(start - file.lastIndexOf('\n', start) - 1);
    const write = (name: string): string => writeInline(name, key, inFlow);
    return { name: key.source ?? '', value: inner, key: { start, end, write, separator } };
  }
  /** An alias gives nothing: it follows its anchor. */
  function valueOf(node: unknown, inFlow: boolean, depth: number): Member['value'] {
    if (isScalar(node)) return textOf(file, node, inFlow);
    if (!isMap(node) && !isSeq(node)) return undefined;
    if (depth >= MAX_DEPTH) throw errorAtOffset(extraction.name, file, node.range?.[0] ?? 0, tooDeep);
    const flow = inFlow || node.flow === true;
    return isMap(node)
      ? node.items.map((pair) => memberOf(pair, flow, depth + 1))
      : node.items.map((item, at) => ({ name: String(at), value: valueOf(item, flow, depth + 1) }));
  }

  // The search for keys that repeat takes quadratic time, and Rails allows them.
  const documents = parseAllDocuments(file, { uniqueKeys: false, prettyErrors: false });
  const parts = documents.map(({ errors, contents }) => {
    for (const { pos, code, message } of errors)
      throw errorAtOffset(
        extraction.name,
        file,
        pos[0],
        code === 'RESOURCE_EXHAUSTION' ? tooDeep : `broken YAML: ${message}`,
      );
    const root = valueOf(contents, false, 0);
    if (root && !Array.isArray(root))
      throw new UserError(
        `${extraction.name} holds no keys. To translate it line by line, give --input-format text`,
      );
    return underLanguage(root ?? [], extraction);
  });
  const entries = parts
    .flatMap(({ members }) => entriesIn(file, members))
    .map((entry) => ({ ...entry, locked: RAILS_SETTING.test(entry.key) }));
  return readEntries(
    file,
    extraction,
    DIALECTS.yaml,
    entries,
    parts.flatMap(({ labels }) => labels),
  );
}

export const extract: Format['extract'] = textFormat(read);
