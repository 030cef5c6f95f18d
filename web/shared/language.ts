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

export const languagePair = ({ from, to }: Languages): string =>
  `${languageName(from)} → ${languageName(to)}`;
