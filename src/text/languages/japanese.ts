import initialize, { TokenizerBuilder } from 'lindera-wasm-ipadic';
import { toRomaji } from 'wanakana';
import type { Language } from './language.ts';
import { japaneseNumbers } from './numbers/japanese.ts';

/** In a browser the package fetches its own WebAssembly, but Node cannot fetch a file. */
function readWasmInNode(): { module_or_path: BufferSource } | undefined {
  if (typeof process === 'undefined') return undefined;
  const { resolve } = process.getBuiltinModule('module').createRequire(import.meta.url);
  const path = resolve('lindera-wasm-ipadic/lindera_wasm_bg.wasm');
  return { module_or_path: process.getBuiltinModule('fs').readFileSync(path) };
}

await initialize(readWasmInNode());
const builder = new TokenizerBuilder();
builder.setDictionary('embedded://ipadic');
builder.setMode('normal');
const lindera = builder.build();

/** Where IPADIC keeps a word's reading, in katakana. An unknown word has none. */
const READING = 7;
/** The sounds of loanwords, which wanakana would spell kana by kana. */
const LOAN_SOUNDS = {
  ふぁ: 'fa',
  ふぃ: 'fi',
  ふぇ: 'fe',
  ふぉ: 'fo',
  てぃ: 'ti',
  でぃ: 'di',
  とぅ: 'tu',
  どぅ: 'du',
  うぃ: 'wi',
  うぇ: 'we',
  うぉ: 'wo',
  しぇ: 'she',
  じぇ: 'je',
  ちぇ: 'che',
  ゔぁ: 'va',
  ゔぃ: 'vi',
  ゔぇ: 've',
  ゔぉ: 'vo',
};

function romanize(word: string): string {
  const reading = /\p{sc=Han}/u.test(word)
    ? (lindera.tokenize(word) as Map<string, string | string[]>[])
        .map((part) => part.get('details')?.[READING] ?? part.get('text'))
        .join('')
    : word;
  return toRomaji(reading, { customRomajiMapping: LOAN_SOUNDS });
}

export const language: Partial<Language> = {
  segment: (text) => (lindera.tokenize(text) as Map<'text', string>[]).map((word) => word.get('text') ?? ''),
  readNumbers: japaneseNumbers,
  romanize,
};
