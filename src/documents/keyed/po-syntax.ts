/** Gettext catalogues as entries that know their place in the text, so that a writer can leave the rest alone. */
import { errorAt } from '../../base/errors.ts';

/** A keyword with its strings, joined and unescaped. It runs from the keyword to the last quotation mark. */
export interface PoField {
  text: string;
  start: number;
  end: number;
}

export interface PoEntry {
  /** The line of its first keyword. */
  line: number;
  /** Whole comment lines, from `#` to the line end. */
  comments: PoField[];
  flags: string[];
  msgctxt?: PoField;
  msgid: PoField;
  msgidPlural?: PoField;
  /** One, or one for each plural form. */
  msgstr: PoField[];
}

export interface PoCatalogue {
  header: PoEntry | undefined;
  /** In file order, without the header and obsolete entries. */
  entries: PoEntry[];
}

/** Finds the encoding in a header. Templates say "charset=CHARSET". */
export const CHARSET = /(?:^|["\n]|\\n)Content-Type:[^"\n]{0,80}?charset=\s*(?!CHARSET)([\w.:-]+)/i;
const TOKEN = /\s*(?:(#[^\r\n]*)|(msgctxt|msgid_plural|msgid|msgstr(?:\s*\[\s*\d+\s*\])?)|(")|(\S))/y;
const ESCAPES: Partial<Record<string, string>> = {
  ...{ n: '\n', t: '\t', r: '\r', a: '\x07', b: '\b', f: '\f', v: '\v' },
  ...{ '"': '"', "'": "'", '?': '?', '\\': '\\', '\n': '', '\r\n': '' },
};

function unescape(quoted: string, fail: (problem: string) => never): string {
  return quoted.replace(
    /(?:\\(?:[0-7]{1,3}|x[\da-fA-F]{1,2})){1,4096}|\\(\r\n|[^])/g,
    (escape, letter?: string) => {
      if (letter !== undefined)
        return ESCAPES[letter] ?? fail(`unknown escape ${escape}. Write a backslash as \\\\`);
      const codes = escape.split('\\').slice(1);
      const bytes = Uint8Array.from(codes, (code) => Number(code.startsWith('x') ? `0${code}` : `0o${code}`));
      return new TextDecoder().decode(bytes);
    },
  );
}

/** The offset of the quotation mark that closes a string, or -1 if the line ends first. */
function closingQuote(text: string, from: number): number {
  for (let at = from; at < text.length && text[at] !== '\n'; at++) {
    if (text[at] === '"') return at;
    if (text[at] === '\\') at += text.startsWith('\r\n', at + 1) ? 2 : 1;
  }
  return -1;
}

/** The keywords that may come next. */
function expected(entry: Partial<PoEntry> | undefined): string[] {
  if (!entry) return ['msgid', 'msgctxt'];
  if (!entry.msgid) return ['msgid'];
  const forms = entry.msgstr?.length ?? 0;
  const next = forms > 0 ? expected(undefined) : [];
  if (entry.msgidPlural) return [...next, `msgstr[${forms}]`];
  return forms > 0 ? next : ['msgstr', 'msgid_plural'];
}

/** `file` is what messages call the text. */
export function parsePo(file: string, text: string): PoCatalogue {
  const all: (Omit<PoEntry, 'msgid'> & Partial<PoEntry>)[] = [];
  const token = new RegExp(TOKEN);
  let comments: PoField[] = [];
  let field: PoField | undefined;
  let [line, counted, needsString] = [1, 0, false];
  const fail = (problem: string): never => {
    throw errorAt(file, line, problem);
  };
  for (let match = token.exec(text); match; match = token.exec(text)) {
    const [, comment, spacedKeyword, quote, other] = match as (string | undefined)[];
    const end = token.lastIndex;
    const start = end - (comment ?? spacedKeyword ?? quote ?? other ?? '').length;
    if (needsString && !quote) fail('a string in double quotation marks must follow the keyword');
    for (; counted < start; counted++) if (text[counted] === '\n') line++;
    if (quote && field) {
      field.end = token.lastIndex =
        closingQuote(text, end) + 1 || fail('the string has no closing quotation mark');
      field.text += unescape(text.slice(end, field.end - 1), fail);
      needsString = false;
    } else if (comment) {
      // The comments above an obsolete entry are its own.
      if (comment.startsWith('#~')) comments = [];
      else comments.push({ text: comment, start, end });
    } else {
      const keyword = spacedKeyword?.replace(/\s/g, '') ?? '';
      const allowed = expected(all.at(-1));
      if (!allowed.includes(keyword)) {
        const found = /^.{0,30}/.exec(text.slice(start, start + 30))?.[0];
        fail(
          `expected ${allowed.join(' or ')}, but found ${found}${other ? '. Write " inside a string as \\"' : ''}`,
        );
      }
      if (allowed.includes('msgctxt') && !keyword.startsWith('msgstr')) {
        const flags = comments.flatMap(({ text }) =>
          text.startsWith('#,') ? (text.match(/[^#,\s]+/g) ?? []) : [],
        );
        all.push({ line, comments, flags, msgstr: [] });
        comments = [];
      }
      field = { text: '', start, end };
      needsString = true;
      const entry = all[all.length - 1];
      if (keyword === 'msgctxt' || keyword === 'msgid') entry[keyword] = field;
      else if (keyword === 'msgid_plural') entry.msgidPlural = field;
      else entry.msgstr.push(field);
    }
  }
  if (needsString || all.at(-1)?.msgstr.length === 0) fail('the file ends in the middle of an entry');
  const entries = all as PoEntry[];
  const isHeader = (entry: PoEntry): boolean => entry.msgid.text === '' && !entry.msgctxt;
  return { header: entries.find(isHeader), entries: entries.filter((entry) => !isHeader(entry)) };
}

/** The value of a field such as `Language` in the text of a header, if it has one. */
export function headerField(header: string | undefined, name: string): string | undefined {
  return new RegExp(`^${name}:(.*)`, 'im').exec(header ?? '')?.[1].trim() || undefined;
}
