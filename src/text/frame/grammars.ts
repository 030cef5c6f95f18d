/** The directives of each kind of format string, under gettext's name for it, and as gettext's sources describe them. */

/** Writes a directive with the positions of its arguments, which `next` counts from 1. Not all can be. */
type Numberer = (directive: string, next: () => number) => string | undefined;

/** The patterns are sources of regular expressions. */
export interface Grammar {
  /** Directives that take an argument. */
  argument: string;
  /** The part of one that says which argument it takes. Its first group that matched is the name or the number. */
  which?: RegExp;
  /** The number of the first argument, if that is not 1. */
  first?: 0;
  /** The part of one that takes a width or a precision from a further argument. */
  amount?: RegExp;
  /** Missing if directives that do not say which argument they take must stay in order. */
  number?: Numberer;
  /** Directives that take no argument, and stand for a word or a mark. */
  constant?: string;
  /** Directives that start a new line, or a branch or a loop. */
  break?: string;
  /** How signs are written that are meant as text. Other formats take as text whatever is no directive. */
  escapes?: Record<string, string>;
  /** Further ways to write signs as text. */
  quoted?: string;
  /** What stands for signs that text may not hold, and that have no escape among the directives. */
  substitutes?: Record<string, string>;
}

const { raw } = String;
const POSITION = raw`(?:\d+\$)?`;
const PLAIN_SIZE = raw`\d*(?:\.\d*)?`;
const AMOUNT = raw`(?:\*${POSITION}|\d*)`;
/** A width and a precision, either of which may come from an argument. */
const SIZE = raw`${AMOUNT}(?:\.${AMOUNT})?`;
const STAR = /\*/g;
const IDENTIFIER = raw`[A-Za-z_]\w*`;

/** `%*d` becomes `%2$*1$d`. */
const withDollars: Numberer = (directive, next) => {
  const rest = directive.slice(1).replace(STAR, () => `*${next()}$`);
  return `%${next()}$${rest}`;
};
const valueWithDollar: Numberer = (directive, next) => `%${next()}$${directive.slice(1)}`;
/** For directives that have no numbered form if they match `pattern`. */
const unless =
  (pattern: RegExp, number: Numberer): Numberer =>
  (directive, next) =>
    pattern.test(directive) ? undefined : number(directive, next);

const PERCENT = { escapes: { '%': '%%' }, amount: STAR };

/** The kin of C's printf. `rest` is what follows `%` or `%2$`. */
const printf = (rest: string, others: Partial<Grammar> = {}): Grammar => ({
  ...PERCENT,
  argument: `%${POSITION}${rest}`,
  which: /(?<=^%)(\d+)\$/,
  number: withDollars,
  ...others,
});

/** `<PRIu64>` is gettext's way to write a macro of inttypes.h. */
const cWith = (conversions: string): Grammar =>
  printf(raw`[-+ #0'I]{0,9}${SIZE}(?:<PRI\w+>|(?:hh|ll|wf?\d+|I32|I64|[hlLqjzZt])?[${conversions}])`, {
    constant: '%m',
  });
const C_CONVERSIONS = 'diouxXbBeEfFgGaAcCsSpn';

const FIELD = raw`\{(?:[^{}]|\{[^{}]{0,64}\}){0,200}\}`;
const FIELDS: Grammar = {
  argument: FIELD,
  which: /(?<=^\{)([^:!,}\s]+)/,
  first: 0,
  escapes: { '{': '{{', '}': '}}' },
};
const NUMBERED_FIELDS: Grammar = {
  ...FIELDS,
  number: unless(/.[{*]/, (directive, next) => `{${next() - 1}${directive.slice(1)}`),
};

const LISP_OPTIONS = raw`(?:[-+\d,#vV:@]|'.){0,40}`;
const LISP: Grammar = {
  argument: raw`~${LISP_OPTIONS}(?:/[^/\s]{1,64}/|[^-+\d,#vV:@'~\s])`,
  break: raw`~${LISP_OPTIONS}(?:[%&|_tT^;()[\]{}<>]|\n[ \t]*)`,
  escapes: { '~': '~~' },
};

const KDE: Grammar = { argument: raw`%[1-9]\d*`, which: /(\d+)/ };
const SMALLTALK: Grammar = { argument: '%[1-9]', which: /(\d)/, escapes: PERCENT.escapes };

export const GRAMMARS = {
  c: cWith(C_CONVERSIONS),
  objc: cWith(`${C_CONVERSIONS}@`),
  awk: printf(raw`[-+ #0']{0,9}${SIZE}[csidouxXeEfFgG]`),
  boost: printf('', {
    argument: raw`%[1-9]\d*%|%\|[^|]{0,20}\||%${POSITION}[-+ #0'_=hl]{0,9}${SIZE}[hlL]{0,2}[cCsSidouxXeEfgGpn]`,
    which: /(?<=^%\|?)(\d+)[$%]/,
    break: raw`%\|\d*(?:t|T.)\||%\d*(?:t|T.)`,
    number: unless(/\|/, withDollars),
  }),
  d: printf(raw`(?:\d+:\d*\$)?[-+ #0=]{0,9}${SIZE}(?:,${AMOUNT}\??)?[A-Za-z]`, {
    break: '%-?[()|]',
    number: undefined,
  }),
  elisp: printf(raw`[-+ #0]{0,9}${SIZE}[cdixXoeEfgGsS]`, { number: unless(/\*/, withDollars) }),
  'gcc-internal': printf(raw`[qlwzt+#]{0,5}(?:\.${AMOUNT})?[A-Za-z@{]`, { constant: "%[<>}'Rm]" }),
  'gfc-internal': printf('[ql]{0,3}[A-Za-z]', { constant: "%[<>']" }),
  go: {
    ...PERCENT,
    argument: raw`%[-+ #0]{0,9}(?:(?:\[\d+\])?\*|\d*)(?:\.(?:(?:\[\d+\])?\*|\d*))?(?:\[\d+\])?[A-Za-z]`,
    which: /\[(\d+)\](?=.$)/,
    number: (directive, next) => directive.replace(/\*|.$/g, (reader) => `[${next()}]${reader}`),
  },
  'java-printf': printf(raw`<?[-+ #0,(]{0,9}${PLAIN_SIZE}(?:[tT][A-Za-z]|[bBhHsScCdoxXeEfgGaA])`, {
    break: '%n',
    // `%<s` takes the argument before it again.
    number: unless(/</, withDollars),
  }),
  javascript: printf(raw`[-+ 0I]{0,9}${PLAIN_SIZE}[sbduoxXfcj]`),
  librep: printf(raw`[-+ ^0]{0,9}${PLAIN_SIZE}[cdxXosS]`),
  lua: { ...PERCENT, argument: raw`%[-+ #0]{0,9}${PLAIN_SIZE}[sqdiouXxAaEefGgc]` },
  modula2: { ...PERCENT, argument: raw`%-?\d*[scdux]` },
  'object-pascal': {
    ...PERCENT,
    argument: raw`%(?:(?:\*|\d*):)?-?(?:\*|\d*)(?:\.(?:\*|\d*))?[duxefgnmspDUXEFGNMSP]`,
    which: /(?<=^%)(\d+):/,
    first: 0,
    number: unless(/[*:]/, (directive, next) => `%${next() - 1}:${directive.slice(1)}`),
  },
  ocaml: printf(raw`[-+ #0]{0,9}${SIZE}(?:[lnL]?[diuxXo]|[sScCfeEgGhHFBat])`, {
    constant: '%[!@,]',
    break: '%[(){}]',
    number: undefined,
  }),
  perl: printf(
    raw`[-+ #0]{0,9}(?:(?:\*${POSITION})?v)?${SIZE}(?:ll|I32|I64|[hlLqVI])?[cs_pidDuUbBoOxXeEfFgGn]`,
  ),
  // After an apostrophe comes the character to pad with, which may be a star.
  php: printf(raw`(?:[-+ 0]|'.){0,9}${PLAIN_SIZE}l?[sbduoxXeEfFgGhHc]`, {
    amount: undefined,
    number: valueWithDollar,
  }),
  python: {
    ...PERCENT,
    argument: raw`%(?:\((?:[^()]|\([^()]{0,64}\)){0,64}\))?[-+ #0]{0,9}${SIZE}[hlL]?[csraiduoxXeEfFgG]`,
    which: /(?<=^%)\((.*)\)/s,
  },
  ruby: printf(raw`(?:[-+ #.*$\d]|<\w+>){0,20}(?:\{\w+\}|[spcdiuoxXbBfgGeEaA])`, {
    which: /<(\w+)>|\{(\w+)\}|(?<![*\d])([1-9]\d*)\$/,
  }),
  'sh-printf': printf(raw`[-+ #0]{0,9}${PLAIN_SIZE}[csiduoxXeEfFgGaA]`, {
    break: raw`\\(?:[abfnrtv]|[0-7]{1,3})`,
    escapes: { '%': '%%', '\\': '\\\\' },
    number: undefined,
  }),
  tcl: printf(raw`[-+ #0]{0,9}${SIZE}(?:ll|[hl])?[csidouxXeEfgG]`, { number: unless(/\*/, withDollars) }),

  'c++': NUMBERED_FIELDS,
  csharp: FIELDS,
  java: { ...FIELDS, escapes: { "'": "''", '{': "'{'", '}': "'}'" }, quoted: "'[{}][^']{0,200}'" },
  'perl-brace': { argument: raw`\{${IDENTIFIER}\}`, which: /(\w+)/ },
  'python-brace': NUMBERED_FIELDS,
  rust: NUMBERED_FIELDS,

  kde: KDE,
  'kde-kuit': { ...KDE, substitutes: { '<': '&lt;' } },
  qt: { argument: raw`%L?\d{1,2}`, which: /(\d+)/ },
  'qt-plural': { argument: '%L?n', which: /(n)/ },
  smalltalk: SMALLTALK,
  ycp: SMALLTALK,

  lisp: LISP,
  scheme: LISP,
  // gettext refuses any dollar sign that starts no variable, so text gets the full-width one.
  sh: {
    argument: raw`\$(?:\{${IDENTIFIER}\}|${IDENTIFIER})`,
    which: /\{?(\w+)\}?/,
    substitutes: { $: '＄' },
  },
} satisfies Record<string, Grammar>;

export type FormatName = keyof typeof GRAMMARS;
