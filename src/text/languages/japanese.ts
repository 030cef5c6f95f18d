import initialize, { TokenizerBuilder } from 'lindera-wasm-ipadic';
import type { Language } from './language.ts';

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

export const language: Partial<Language> = {
  segment: (text) => (lindera.tokenize(text) as Map<'text', string>[]).map((word) => word.get('text') ?? ''),
};
