import { primaryLanguage } from '../../src/text/languages/language-code.ts';

export interface Languages {
  from: string;
  to: string;
}

/** The attributes of an element that holds text in one language. */
export interface Script {
  lang: string;
  dir: 'rtl' | 'auto';
}

const RIGHT_TO_LEFT = ['Arab', 'Hebr', 'Syrc', 'Thaa', 'Nkoo', 'Adlm', 'Rohg'];
const NAMES = new Intl.DisplayNames('en', { type: 'language' });

/** A model's languages are labels that its trainer chose, and need not be valid tags. */
function localeOf(code: string): Intl.Locale | undefined {
  const tag = code.replace(/^[^-_]*/, primaryLanguage(code)).replaceAll('_', '-');
  try {
    return new Intl.Locale(tag);
  } catch {
    return undefined;
  }
}

export function scriptOf(code: string): Script {
  const locale = localeOf(code);
  const isRightToLeft = RIGHT_TO_LEFT.includes(locale?.maximize().script ?? '');
  return { lang: locale?.baseName ?? '', dir: isRightToLeft ? 'rtl' : 'auto' };
}

export function languageName(code: string): string {
  const locale = localeOf(code);
  return (locale && NAMES.of(locale.baseName)) ?? code;
}

/** By their English names, the languages that have codes of two letters. */
export function namedLanguages(): Map<string, string> {
  const letters = [...'abcdefghijklmnopqrstuvwxyz'];
  const codes = letters.flatMap((first) => letters.map((second) => first + second));
  const known = codes.filter((code) => primaryLanguage(code) === code && NAMES.of(code) !== code);
  return new Map(known.map((code) => [NAMES.of(code) as string, code]));
}

/** The code of a language that a user has given by its code, or by its name in English or in itself. */
export function codeOf(typed: string): string {
  const text = typed.trim();
  const isNamed = (name?: string): boolean =>
    text.localeCompare(name ?? '', 'en', { sensitivity: 'base' }) === 0;
  if (/^(?:[a-z]{2}(?:[-_@][\w-]+)?)?$/i.test(text)) return text;
  for (const [name, code] of namedLanguages()) {
    if (isNamed(name) || isNamed(new Intl.DisplayNames(code, { type: 'language' }).of(code))) return code;
  }
  if (/^[a-z]{3}(?:[-_@][\w-]+)?$/i.test(text)) return text;
  throw new Error(`“${text}” is no language that this page knows. Give its code, such as de or pt-BR`);
}

export const languagePair = ({ from, to }: Languages): string =>
  `${languageName(from)} → ${languageName(to)}`;
