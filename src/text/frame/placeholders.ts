/**
 * Finds what a translation must copy. Time is linear, because every pattern that can fail late is
 * either bounded or starts only where a word does.
 */
import { lazy } from '../../base/lazy.ts';
import { ADDRESS } from '../tokens/scan.ts';

const raw = String.raw;
/** Scripts without spaces run straight into a placeholder, so only Latin letters continue one. */
const LETTER = raw`[\p{sc=Latin}\p{M}\d]`;
export const WORD_START = raw`(?<![${LETTER}_])`;
export const WORD_END = raw`(?![${LETTER}_])`;
const NAME = raw`[A-Za-z_]\w{0,63}`;

const AMOUNT = raw`(?:\*(?:\d{1,2}\$)?|\d{1,4})`;
const SIZE = raw`(?:hh|ll|I32|I64|wf?\d{1,3}|[hlLqjztZEO])`;
const CONVERSION = raw`${AMOUNT}?(?:\.${AMOUNT}?)?(?:${SIZE}?[A-Za-z@]|<PRI\w{1,12}>)`;
const ARGUMENT = raw`(?:\d{1,2}\$|\[\d{1,2}\]|\([^\(\)%]{1,64}\))?`;
const DIRECTIVE = raw`%${ARGUMENT}[\-+#0'_^:]{0,5}(?:I(?=\d{0,2}[diu]))?${CONVERSION}`;
const PERCENT_FORMATS = [
  '%%',
  raw`%(?:\d{1,2}\$)?#@\w{1,64}@`, // Apple's plurals
  raw`%L\d{1,2}`, // Qt, localised
  raw`%[A-Z][A-Z_\d]{2,63}%(?![A-Za-z])`,
  raw`%\d{1,2}![\w.\-]{1,8}!`,
  raw`%[1-9](?=(?:[A-Za-z]%L?[1-9]){1,4}(?:px)?(?![A-Za-z\d$]|\.\d))`, // In "%1x%2", the last shows that all are Qt's.
  raw`(?<!\d)${DIRECTIVE}`,
  raw`${DIRECTIVE}(?![A-Za-z])`, // After a digit, "50%off" is prose.
  raw`(?<!\d ?)% (?:[\d.]{1,6}l{0,2}[dieEfgG]|l{0,2}d)(?![${LETTER}'’])`, // The space flag
  raw`(?<!(?<!%L?\d?)\d)%\d{1,2}`, // Qt
  raw`(?<!\d)%[<>]`,
];

const FIELD = raw` ?[$\-]?[\p{L}\p{N}_.\[\]\-]{0,64} ?`;
const BRACE_FORMATS = [
  raw`\$?\{\{\{?[^\{\}]{1,200}\}\}\}?`,
  raw`\{%[^\{\}]{1,200}%\}`,
  raw`[$#%]\{[^\{\}]{1,200}\}`,
  raw`\{${FIELD}(?:[:!](?:[^\{\}]|\{\w{0,32}\}){1,40}|, ?(?:-?\d|number|date|time|spellout|ordinal|duration)[^\{\}]{0,64})?\}`,
  raw`\$\(${NAME}\)`,
  raw`${WORD_START}(?:\$${NAME})+`,
];

const ATTRIBUTE = raw`\s{1,9}[\w:\-]{1,40}=(?:"[^"<]{0,2000}"|'[^'<]{0,2000}'|[^\s"'<>]{1,200})`;
/** The source of a pattern for an HTML-like tag. Attributes need values, which tells it from `<some words>`. */
export const TAG = raw`</?(?:[A-Za-z][\w:.\-]{0,40}|\d{1,3})(?:${ATTRIBUTE}){0,20} ?/?>`;
const TEMPLATE = raw`<%[=\-#]? [^%]{1,200}%>`;
const MARKUP = [TAG, TEMPLATE, raw`&(?:[A-Za-z][A-Za-z\d]{1,31}|#\d{1,7}|#[xX][\dA-Fa-f]{1,6});`];

export const AFTER_GAP = raw`(?<![^\s\(\[\{\|"'\x60‘“«「『【\uff08=,、。，：；！？؟،\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])`;
const STEP = raw`[\w.+*~@\-]{0,100}[\w*]`;
const EXTENSIONS = 'txt|html?|xml|json|ya?ml|conf|cfg|ini|log|csv|pdf|docx?|xlsx?|png|jpe?g|zip|gz|exe|dll';
const PATHS = [
  raw`${AFTER_GAP}(?:~|\.\.?)?/(?=[A-Za-z._])${STEP}(?:/${STEP})*/?${WORD_END}`,
  // A folder's name may have spaces: C:\Program Files (x86)\App.
  raw`${AFTER_GAP}(?:[A-Za-z]:|\\)(?:\\${STEP}(?:(?: (?:and )?(?:[A-Z\d]\w{0,30}|\(x86\))){1,3}(?=\\))?)+\\?`,
  raw`${AFTER_GAP}(?:${STEP}/){1,20}[\w\-]{1,100}(?:\.[a-z][a-z\d]{0,4}){1,2}${WORD_END}`,
  raw`${AFTER_GAP}${STEP}\.(?:${EXTENSIONS})${WORD_END}`,
];

/** "-I know" starts a speaker's turn. */
const DIALOGUE = raw`(?<=^|[\r\n]|[.!?] )-[A-Z](?:['’]| \p{Ll}|, \p{L})`;
const OPTIONS = [
  raw`${AFTER_GAP}--[a-z][a-z\d]{0,40}(?:[\-_][A-Za-z\d]{1,40}){0,9}(?:=[\w\-]{1,40})?${WORD_END}`,
  // Longer ones with vowels could be suffixes, as in "-san".
  raw`${AFTER_GAP}(?!${DIALOGUE})-(?:[A-Za-z]\d?|[[a-z]--[aeiouy]]{2,5})(?![${LETTER}_\-])`,
];

const LATER_PART = raw`\.${NAME}(?:-[a-z]\w{0,63}){0,5}`;
const SHORT_PARTS = raw`(?:\w{1,2}\.){0,9}`;
/** What tells `org.gtk.Settings` from `U.S.A.`, `z.B.` and a full stop that lacks its space. */
const SIGNS_OF_IDENTIFIER = [
  // Three parts, two of them long, unless the later ones could each start a sentence.
  raw`(?=${NAME}(?:${LATER_PART}){2})(?=${SHORT_PARTS}\w{3,64}\.${SHORT_PARTS}\w{3})(?![a-z]+(?:\.[A-Z][a-z]*){2,9}(?!\.?\w))`,
  // A capital inside a part, unless that part could end a sentence.
  raw`(?=\w{2,64}\.\w{0,63}[a-z][A-Z])`,
  raw`(?=\w{0,63}[a-z][A-Z]\w{0,63}\.[a-z])`,
];
const DOTTED_NAME = raw`(?<![${LETTER}_.])(?=${NAME}\.\w)(?:${SIGNS_OF_IDENTIFIER.join('|')})${NAME}(?:${LATER_PART}){1,20}${WORD_END}(?:\(\))?`;

const CODES = [
  raw`\x60[^\x60'\s](?:[^\x60']{0,80}[^\x60'\s])?\x60`, // Between backticks
  DOTTED_NAME,
  raw`${WORD_START}_*${LETTER}+(?:(?:_+|::)(?!(?<=\d::)\d)${LETTER}+)+_*(?:\(\))?`,
  raw`${WORD_START}${NAME}\(\)`,
  raw`${WORD_START}[\da-fA-F]{8}(?:-[\da-fA-F]{4}){3}-[\da-fA-F]{12}${WORD_END}`,
  raw`${WORD_START}[A-Z]{2,10}-\d{2,12}[A-Z]{0,3}(?:-[A-Z\d]{1,12}){0,5}${WORD_END}`,
  raw`${WORD_START}(?:0x|U\+)[\dA-Fa-f]{1,16}${WORD_END}`,
];

const placeholder = lazy(
  () =>
    new RegExp(
      [...PERCENT_FORMATS, ...BRACE_FORMATS, ...MARKUP, ADDRESS, ...PATHS, ...OPTIONS, ...CODES].join('|'),
      'gv',
    ),
);
/** Most prose has none of these, and is spared the search. */
const MAY_HOLD_ONE = /[`%{$<&@/\\_+]|-[\w-]|\.\w|::|\(\)|0x/;

export const mayHoldPlaceholder = (text: string): boolean => MAY_HOLD_ONE.test(text);

/** The UTF-16 ranges, in order and apart, of format directives, addresses, paths, options, markup and codes. */
export function findPlaceholders(line: string): [number, number][] {
  if (!mayHoldPlaceholder(line)) return [];
  const ranges: [number, number][] = [];
  // `matchAll` would copy the long pattern at every call.
  const pattern = placeholder();
  for (let match; (match = pattern.exec(line));) ranges.push([match.index, pattern.lastIndex]);
  return ranges;
}

/** Placeholders with a percent sign that say which argument they take, or take none. */
const NOT_IN_TURN = [
  /^%\d+\$/, // %1$s
  /^%[({[]/, // %(name)s, %{name} and Go's %[1]s
  /^%L?\d+$/, // Qt's %1 and %L1
  /!$/, // Windows' %1!s!
  /%$/, // %% and %NAME%
  /^%[m<>]$/, // the text of errno, and GCC's quotation marks
];
/** `{}`, `{:x}` and `{!r}` */
const UNNAMED_FIELD = /^\{[:!}]/;

/** Whether a placeholder of an unknown format seems to take the next argument, as `%s` and `{}` do. */
export function takesNextArgument(placeholder: string): boolean {
  // `<a href="%s">`
  if (placeholder.startsWith('<')) return /%[sd]/.test(placeholder);
  if (!placeholder.startsWith('%')) return UNNAMED_FIELD.test(placeholder);
  return !NOT_IN_TURN.some((pattern) => pattern.test(placeholder));
}
