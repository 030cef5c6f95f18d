/** The standard tokenisers of evaluation. Scores are comparable only while their quirks are kept. */
import { UNSPACED } from '../text/characters.ts';
import { loadLanguage } from '../text/languages/index.ts';

/** Python's whitespace, which has U+001C to U+001F and U+0085 but not U+FEFF, unlike JavaScript's. */
// eslint-disable-next-line no-control-regex
const WHITESPACE = /[\p{White_Space}\x1c-\x1f]+/u;

/** ASCII punctuation and symbols, but for the apostrophe, comma, hyphen and full stop. */
const ASCII_SYMBOL = /[!-&(-+/:-@[-`{-~]/g;

/** What sacreBLEU sets apart as Chinese. That takes in general punctuation, and nothing beyond U+FFFF. */
const CHINESE =
  /[\u2001-\u2a6d\u2e80-\u2fdf\u2ff0-\u303f\u3100-\u312f\u31a0-\u31ef\u3200-\u4db5\u4e00-\u9fbb\uf900-\ufa2d\ufa30-\ufa6a\ufa70-\ufad9\ufe10-\ufe1f\ufe30-\ufe4f\uff00-\uffef]/g;

export type Tokenize = (line: string) => string[];

const words: Tokenize = (line) => line.split(WHITESPACE).filter(Boolean);

export const characters: Tokenize = (line) => Array.from(words(line).join(''));

function trimEnd(line: string): string {
  let end = line.length;
  while (end > 0 && WHITESPACE.test(line[end - 1])) end--;
  return line.slice(0, end);
}

/** A comma or full stop stays only between digits, and a hyphen leaves only a digit before it. */
function splitAscii(line: string): string[] {
  return words(
    line
      .replace(ASCII_SYMBOL, ' $& ')
      .replace(/(\D)([.,])/g, '$1 $2 ')
      .replace(/([.,])(\D)/g, ' $1 $2')
      .replace(/(\d)-/g, '$1 - '),
  );
}

function mteval13a(line: string): string[] {
  const text = trimEnd(line)
    .replaceAll('<skipped>', '')
    .replaceAll('-\n', '')
    .replaceAll('&quot;', '"')
    .replaceAll('&amp;', '&')
    .replaceAll('&lt;', '<')
    .replaceAll('&gt;', '>');
  return splitAscii(` ${text} `);
}

function international(line: string): string[] {
  return words(
    trimEnd(line)
      .replace(/(\P{N})(\p{P})/gu, '$1 $2 ')
      .replace(/(\p{P})(\P{N})/gu, ' $1 $2')
      .replace(/\p{S}/gu, ' $& '),
  );
}

const chinese: Tokenize = (line) => splitAscii(words(line).join(' ').replace(CHINESE, ' $& '));

async function loadJapanese(): Promise<Tokenize> {
  const { segment } = await loadLanguage('ja');
  // The segmenter's memory is limited, so a line far longer than any sentence goes in parts.
  return (line) => (line.match(/[^]{1,5000}/gu) ?? []).flatMap((part) => words(segment(part).join(' ')));
}

/** Loaded on demand, because a dictionary is large. */
export const TOKENIZERS = {
  '13a': async () => mteval13a,
  none: async () => words,
  intl: async () => international,
  char: async () => characters,
  zh: async () => chinese,
  'ja-mecab': loadJapanese,
} satisfies Record<string, () => Promise<Tokenize>>;

export type TokenizerName = keyof typeof TOKENIZERS;

/** Lindera does not always split as MeCab does, so a signature must not pass for MeCab's. */
export const signatureName = (name: TokenizerName): string => (name === 'ja-mecab' ? 'ja-lindera-IPA' : name);

const UNSPACED_LETTER = new RegExp(UNSPACED, 'gv');
/** Burmese is written with spaces between short phrases, so its spaces are no sign that it was cut into words. */
const SPACE_AFTER_UNSPACED = new RegExp(String.raw`[${UNSPACED}--\p{sc=Myanmar}]\p{M}* `, 'gv');
const OTHER_WORD = new RegExp(String.raw`[\p{L}--${UNSPACED}]+`, 'gv');
const SAMPLE_LINES = 1000;
/** Where spaces are closer than this on average, they part words that were already cut, and not clauses. */
const LONGEST_WORDS = { ideographic: 3, alphabetic: 5 };

/**
 * The tokeniser for references that are written without spaces between words. For Chinese and Japanese it is
 * the one that sacreBLEU takes when it is told the language. It has none for Thai, Lao, Khmer or Burmese, and
 * a dictionary's words would change with the runtime, so those are scored by characters.
 */
export function unspacedTokenizer(references: readonly string[]): TokenizerName | undefined {
  const step = Math.ceil(references.length / SAMPLE_LINES);
  const text = references
    .filter((_, at) => at % step === 0)
    .map((line) => line.slice(0, 1000).trim())
    .join('\n');
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  const unspaced = count(UNSPACED_LETTER);
  // Names and terms in Latin letters are long, so they count as words.
  if (unspaced <= 2 * count(OTHER_WORD)) return undefined;
  const kana = count(/[\p{sc=Hiragana}\p{sc=Katakana}]/gu);
  const ideographic = kana + count(/\p{sc=Han}/gu);
  const script = 2 * ideographic > unspaced ? 'ideographic' : 'alphabetic';
  if (LONGEST_WORDS[script] * count(SPACE_AFTER_UNSPACED) >= unspaced) return undefined;
  if (script === 'alphabetic') return 'char';
  return 10 * kana > ideographic ? 'ja-mecab' : 'zh';
}
