/** What the text of a resource may hold besides words. Directives that all formats share are found later, by their look. */
import { findAccelerator } from '../../text/frame/accelerators.ts';
import type { FormatName } from '../../text/frame/grammars.ts';
import { type Code, cutCodes, type Inline, mapText, writeInlines } from '../../text/frame/inline.ts';
import type { Segment } from '../document.ts';

export interface Dialect {
  /** No file says which of its messages are format strings. Each grammar holds for those that match its pattern. */
  formats?: Partial<Record<FormatName, RegExp>>;
  /** Placeholders of its own. */
  placeholders?: RegExp;
  /** The signs that may mark the key of a shortcut. */
  accelerators?: string;
}

const { raw } = String;
const anyOf = (...patterns: string[]): RegExp => new RegExp(patterns.join('|'), 'g');

/** Without the space flag, by which "50% off" would be a format string. */
const PRINTF = /%(?:\d+\$)?[-+#0,]*\d*(?:\.\d+)?[A-Za-z@]/;
const SYMFONY = raw`%[A-Za-z_]\w{1,63}%`;
/** Vue's way to write a sign that it would otherwise read: `{'@'}`. */
const VUE_LITERAL = raw`\{ ?'[^'\s]{1,64}' ?\}`;
/** Parts the forms of a plural in Vue, Symfony and Laravel, and the filters of a file dialog in .NET. */
const BAR = raw`\|`;

export const DIALECTS = {
  json: {
    placeholders: anyOf(
      raw`\$t\((?:[^()]|\([^()]{0,200}\)){1,200}\)`, // i18next's nesting
      raw`@(?:\.\w{1,20})?:\w{1,64}(?:\.\w{1,64}){0,20}`, // Vue's links
      VUE_LITERAL,
      raw`(?<![^\s("']):[A-Za-z_]\w{0,63}(?![\w:])`, // Laravel
      SYMFONY,
      BAR,
    ),
  },
  extension: { placeholders: anyOf(raw`\$[\w@]{1,64}\$`, raw`\$[1-9]`, raw`\$\$+`) },
  arb: {},
  yaml: { formats: { ruby: /%<\w+>/ }, placeholders: anyOf(VUE_LITERAL, SYMFONY, BAR) },
  android: { formats: { 'java-printf': PRINTF }, placeholders: anyOf(raw`\^[1-9]`) },
  properties: {
    // MessageFormat would drop a single apostrophe, so a message that has one is filled in by other means.
    formats: { java: /^(?!.*\p{L}'\p{L}).*\{\d+[,}]/su, 'java-printf': PRINTF },
    accelerators: '&_',
  },
  apple: {
    // `%#@files@` is no directive of printf's. It is kept by its look, and so are those beside it.
    formats: { objc: new RegExp(raw`^(?!.*#@\w).*${PRINTF.source}`, 's') },
    placeholders: anyOf(raw`%arg\b`, raw`\^\[`, raw`\]\(inflect: ?true\)`),
  },
  resx: {
    formats: { csharp: /\{\d+[,:}]/ },
    placeholders: anyOf(BAR, raw`\*\.[\w*]{1,9}`),
    accelerators: '&',
  },
  qt: {
    formats: { qt: /%L?\d/, 'qt-plural': /%L?n/ },
    placeholders: anyOf(';;', raw`\*\.[\w*]{1,9}`),
    accelerators: '&',
  },
  csv: {},
} satisfies Record<string, Dialect>;

/** Whole values that a program reads. Addresses, paths and `snake_case` are placeholders, so they stay anyway. */
const NOT_PROSE = [
  /^#[\da-f]{3,8}$|^(?:rgb|hsl)a?\([^()]*\)$/i,
  /^(?:true|false|null|ltr|rtl)$/,
  /^-?[\d.]+(?:px|pt|r?em|dp|sp|vh|vw)$/,
  /^[a-z][a-z\d]*(?:[A-Z][a-z\d]+)+$/, // camelCase
  /^[a-z][\w-]+(?:\.[a-z][\w-]+)+$/, // a key or a file's name
  /^[a-z]{2,3}[-_][A-Z]{2}$/, // a locale
  /^(?:data:|mailto:|(?:application|audio|image|text|video)\/)\S+$/,
  /^(?:(?:Ctrl|Alt|Shift|Cmd|Meta)\+)+\S+$/,
  /^(?=.*(?:yy|MM|dd|HH|mm|EEE))(?:([yMdEHhmsa])\1*(?!\p{L})|\P{L})+$/u, // MMM d, yyyy
];

/** `$LINK_START$` and `$END_LINK$` are the tags of a link. */
const EDGE = /(?<![a-z])(?:(start|begin|open)|end|close)(?![a-z])/i;

function codeOf(markup: string): Code {
  if (/^(?:\||;;|\^\[|\]\(.*)$/.test(markup)) return { role: 'wall', markup };
  const edge = /^\$\w+_\w+\$$/.test(markup) ? EDGE.exec(markup) : null;
  if (!edge) return { role: 'word', markup };
  return { role: edge[1] ? 'open' : 'close', markup, name: markup.replace(EDGE, '') };
}

export function readMessage(
  inlines: Inline[],
  { formats: signs = {}, placeholders, accelerators = '' }: Dialect,
): Pick<Segment, 'source' | 'syntax' | 'locked'> {
  const text = writeInlines(inlines);
  const source = placeholders ? mapText(inlines, (part) => cutCodes(part, placeholders, codeOf)) : inlines;
  const formats = (Object.keys(signs) as FormatName[]).filter((name) => signs[name]?.test(text));
  const accelerator = findAccelerator(source, () => false);
  return {
    source,
    syntax: {
      ...(formats.length > 0 && { formats }),
      ...(accelerator && accelerators.includes(accelerator.marker) && { accelerator }),
    },
    locked: !/\p{L}/u.test(text) || NOT_PROSE.some((pattern) => pattern.test(text)),
  };
}
