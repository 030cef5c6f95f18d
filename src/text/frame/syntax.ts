import type { Accelerator } from './accelerators.ts';
import type { Layout } from './layout.ts';

/** What a format says of the text in a segment. It is plain data, so it can go to another thread or be stored. */
export interface Syntax {
  /** The default is `message`. */
  layout?: Layout;
  /** The text is a printf format, whose arguments can be `numbered` or must stay `in order`. */
  printf?: 'numbered' | 'in order';
  /** Further placeholders, as the source of a regular expression. */
  directives?: string;
  /** Characters that only placeholders may hold. */
  reserved?: string;
  /** Characters that are written twice outside placeholders. */
  doubled?: string;
  accelerator?: Accelerator;
}

/** Escapes translated text that holds no placeholder. */
export function escapeText(text: string, { printf, reserved = '', doubled = '' }: Syntax): string {
  let escaped = printf ? text.replaceAll('%', '%%') : text;
  for (const character of reserved) escaped = escaped.replaceAll(character, '');
  for (const character of doubled) escaped = escaped.split(character).join(character + character);
  return escaped;
}
