/** Knows the files that are not plain text, so that one whose format is missing is refused, and not destroyed. */
import { getBOMEncoding, isomorphicDecode } from '@exodus/bytes/encoding.js';
import { decoderOf } from '../base/decoding.ts';
import { UserError } from '../base/errors.ts';

interface Kind {
  is: string;
  /** Parted by spaces. None of them is a language's code of two letters. */
  extensions?: string;
  /** How such a file starts. No corpus of sentences may start so. */
  start?: RegExp;
  advice?: string;
}

const HEAD_BYTES = 4096;

/* eslint-disable no-control-regex -- Signatures are bytes, each read as a character. */
const BINARY_KINDS: Kind[] = [
  {
    is: 'a PDF',
    extensions: 'pdf',
    start: /^%PDF-\d/,
    advice:
      'Ask for the file that it was made from, or save its text with a tool such as pdftotext. A scan needs text recognition (OCR) first',
  },
  {
    is: 'a scan or a picture',
    extensions: 'png jpg jpeg gif tif tiff bmp webp heic avif djvu psd',
    start: /^(?:\x89PNG\r\n|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|AT&TFORM|RIFF.{4}WEBP)/s,
    advice: 'Read its text with a text recognition (OCR) tool such as tesseract, and translate that',
  },
  {
    is: 'an old or encrypted Office file',
    extensions: 'doc dot xls ppt pps',
    start: /^\xd0\xcf\x11\xe0/,
    advice: 'Save it as .docx, .xlsx or .pptx, with no password',
  },
  {
    is: 'a zipped document',
    extensions: 'idml pages numbers xlsb',
    advice: 'Export it as .docx, .xlsx, HTML or XLIFF',
  },
  {
    is: 'an archive',
    extensions: 'zip 7z rar tar tgz bz2 xz zst jar apk sdlppx mqxlz xlz',
    start: /^(?:PK\x03\x04|7z\xbc\xaf|Rar!\x1a|BZh\d1AY&SY|\xfd7zXZ|\x28\xb5\x2f\xfd)/,
    advice: 'Unpack it. If it is a document, give it the extension of its format',
  },
  {
    is: 'a compiled catalogue',
    extensions: 'gmo qm',
    start: /^(?:\xde\x12\x04\x95|\x95\x04\x12\xde|\x3c\xb8\x64\x18)/,
    advice: 'Translate the file that it was compiled from',
  },
  {
    is: 'sound or video',
    extensions: 'mp3 mp4 m4a wav ogg flac mkv avi mov webm',
    advice: 'Translate its transcript or its subtitles',
  },
  {
    is: 'a binary file',
    extensions: 'exe dll wasm sqlite indd mobi',
    start: /\0{4}/,
    advice: 'Export its text from the program that made it',
  },
];
/* eslint-enable no-control-regex */

const SOURCE_CODE: Kind = {
  is: 'source code',
  extensions:
    'c h cc cpp hpp java kt swift go rs py rb php js mjs cjs jsx tsx vue svelte dart lua sql bash bat ps1 css scss',
  start: /^#! ?\/|^<\?php\b/,
  advice: 'Extract its messages with a tool such as xgettext, and translate those',
};

const TEXT_KINDS: Kind[] = [
  SOURCE_CODE,
  { is: 'RTF', extensions: 'rtf', start: /^\{\\rtf\d/, advice: 'Save it as .docx or HTML' },
  { is: 'PostScript', extensions: 'eps', start: /^%!PS/ },
  { is: 'LaTeX', extensions: 'tex ltx sty bib', start: /^(?:%.*\n|\n)*\\documentclass[[{]/ },
  { is: 'HTML', start: /^\s*<(?:!doctype html|html[\s>])/i },
  {
    is: 'XML',
    extensions: 'xml svg dita ditamap resx resw plist stringsdict xaml tmx tbx usx ttml dfxp fodt rss',
    // A line of a corpus may start with a tag, but it does not stand alone above another.
    start: /^\s*<(?:\?xml\s|!DOCTYPE\s|[\w:.-]+\s[^<>]*xmlns[:=]|[\w:.-]+(?:\s[^<>]*)?>\n\s*<)/,
  },
  {
    is: 'JSON',
    extensions: 'json jsonc json5 jsonl ndjson arb xcstrings ipynb',
    start: /^\s*(?:\[\s*)?\{\s*"[^"\n]*":|^\[\n\s*"/,
  },
  { is: 'YAML', extensions: 'yaml yml', start: /^%YAML \d|^---\n[\w-]+:\s/ },
  {
    is: 'a file of keys and values',
    extensions: 'toml ini cfg conf desktop properties strings ftl rc',
    start: /^(?:[#;].*\n|\n)*\[\w[\w. -]*\]\n+[\w.-]+ ?=/,
  },
  { is: 'a table', extensions: 'csv tsv' },
  { is: 'marked-up text', extensions: 'md markdown mdx rmd qmd rst adoc asciidoc org textile texi' },
  { is: 'USFM', extensions: 'usfm sfm', start: /^\\id [A-Z\d]{3}\b/ },
  { is: 'a gettext catalogue', start: /^(?:#.*\n|\n)*msgid ".*\n(?:".*\n)*msgstr "/ },
  {
    is: 'subtitles',
    extensions: 'ass ssa sbv',
    start: /^WEBVTT\s|^\[Script Info\]\n|^\d+\n[\d:,]{12} --> /,
  },
];

/** Tsonga, Polish, Serbo-Croatian, Czech, Malayalam and Greek share their codes with programming languages. */
const CODE_OR_LANGUAGE = ['ts', 'pl', 'sh', 'cs', 'ml', 'el'];
const STATEMENT =
  /^(?:import .*['"];?$|export (?:const|default|function|class|interface|type) |(?:const|let|my) [$@%]?\w+ = |(?:use|using|package|namespace) [\w.:]+;$|\(def(?:un|var) |echo ["$])/m;

/** Tsonga and Standard Arabic share theirs with formats of documents, which start so. */
const DOCUMENT_OR_LANGUAGE = new Map([
  ['ts', /^\s*<(?:\?xml|!DOCTYPE|!--|TS)/],
  ['arb', /^\s*\{\s*["}]/],
]);

export const extensionOf = (path: string): string => /[^/\\]\.([\w-]+)$/.exec(path)?.[1].toLowerCase() ?? '';

function startOf(bytes: Uint8Array): string {
  const decoder = decoderOf(getBOMEncoding(bytes) ?? 'utf-8', { lossy: true });
  return decoder.decode(bytes.subarray(0, HEAD_BYTES)).replaceAll('\r\n', '\n');
}

/** Whether the extension names the language of lines of text, as in `dev.ts`, although a format has it too. */
export function isNamedForLanguage(path: string, head: Uint8Array): boolean {
  return DOCUMENT_OR_LANGUAGE.get(extensionOf(path))?.test(startOf(head)) === false;
}

function binaryKindOf(head: Uint8Array): Kind | undefined {
  const bytes = isomorphicDecode(head.subarray(0, HEAD_BYTES));
  return BINARY_KINDS.find(({ start }) => start?.test(bytes));
}

const refusal = (name: string, { is, advice }: Kind): UserError =>
  new UserError(`${name} is ${is}, which cannot be translated. ${advice}`);

/** For a file that is about to be read as text of some format. `head` is its first bytes, or all. */
export function refuseBinary(name: string, head: Uint8Array): void {
  const kind = binaryKindOf(head);
  if (kind) throw refusal(name, kind);
}

const kindNamed = (kinds: Kind[], extension: string): Kind | undefined =>
  kinds.find(({ extensions }) => extensions?.split(' ').includes(extension));

/** What a file with this extension is, if it is text with a structure. */
export const structureNamed = (extension: string): string | undefined => kindNamed(TEXT_KINDS, extension)?.is;

/** The same, if it is not text at all. */
export const binaryNamed = (extension: string): string | undefined => kindNamed(BINARY_KINDS, extension)?.is;

export interface PlainTextOptions {
  /** The source language. An extension that is its code says nothing of the format. */
  from: string;
  /** How the user can have the lines translated all the same: a sentence without its full stop. */
  toInsist: string;
}

/** For a file that is about to be translated as plain text, because no format has its extension. */
export function refuseStructured(name: string, head: Uint8Array, { from, toInsist }: PlainTextOptions): void {
  const extension = extensionOf(name);
  const isLanguage = extension === from.toLowerCase() || isNamedForLanguage(name, head);
  const isNamed = ({ extensions }: Kind): boolean =>
    !isLanguage && !!extensions?.split(' ').includes(extension);
  const binary = BINARY_KINDS.find(isNamed) ?? binaryKindOf(head);
  if (binary) throw refusal(name, binary);

  const text = startOf(head);
  const named =
    CODE_OR_LANGUAGE.includes(extension) && STATEMENT.test(text) ? SOURCE_CODE : TEXT_KINDS.find(isNamed);
  const kind = named ?? TEXT_KINDS.find(({ start }) => start?.test(text));
  if (!kind) return;
  const advice =
    kind.advice ??
    (named
      ? 'Convert it to XLIFF or PO with a tool such as Okapi or po4a'
      : 'If its format can be translated, give it the extension of that format');
  throw new UserError(
    `${name} ${named ? 'is' : 'looks like'} ${kind.is}, which translating it as plain text would destroy. ${advice}. ${toInsist}`,
  );
}
