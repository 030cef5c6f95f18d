import { primaryLanguage } from './language-code.ts';
import { generic } from './generic.ts';
import type { Language } from './language.ts';

const LANGUAGES = new Map<string, () => Promise<{ language: Partial<Language> }>>([
  ['ar', () => import('./arabic.ts')],
  ['ca', () => import('./catalan.ts')],
  ['en', () => import('./english.ts')],
  ['fr', () => import('./french.ts')],
  ['it', () => import('./italian.ts')],
  ['ja', () => import('./japanese.ts')],
  ['tr', () => import('./turkish.ts')],
  ['zh', () => import('./chinese.ts')],
]);

export async function loadLanguage(code: string): Promise<Language> {
  return { ...generic, ...(await LANGUAGES.get(primaryLanguage(code))?.())?.language };
}
