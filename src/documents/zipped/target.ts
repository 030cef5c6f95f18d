/** The language of the translation, as office formats label it. */
import { isRightToLeft } from '../../text/languages/language-code.ts';
import { type DocumentOptions, languageTag } from '../document.ts';
import type { Script } from './pieces.ts';

export interface Target {
  /** Missing if the model's code is made up. Spell checkers want a region, so `de` gets the likely one. */
  locale?: { language: string; region: string; tag: string };
  script: Script;
  rightToLeft: boolean;
  /** The source runs the other way. */
  turns: boolean;
}

/** They are the codes of small languages too. */
const MADE_UP = /^(?:src|tgt|trg)$/i;
const ASIAN = /^(?:Han[st]|Jpan|Kore)$/;
const COMPLEX =
  'Arab Hebr Thaa Syrc Deva Beng Guru Gujr Orya Taml Telu Knda Mlym Sinh Thai Laoo Khmr Mymr Tibt'.split(' ');
const ASIAN_LETTER = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}]/u;
const COMPLEX_LETTER = new RegExp(`[${COMPLEX.map((name) => `\\p{sc=${name}}`).join('')}]`, 'u');

export const scriptOf = (text: string): Script =>
  ASIAN_LETTER.test(text) ? 'asian' : COMPLEX_LETTER.test(text) ? 'complex' : 'western';

function likelyLocale(code: string): Partial<Intl.Locale> {
  try {
    return MADE_UP.test(code) ? {} : new Intl.Locale(languageTag(code)).maximize();
  } catch {
    return {};
  }
}

export function targetOf({ from, to }: DocumentOptions): Target {
  const { language, region, script = '' } = likelyLocale(to);
  return {
    locale: language && region ? { language, region, tag: `${language}-${region}` } : undefined,
    script: ASIAN.test(script) ? 'asian' : COMPLEX.includes(script) ? 'complex' : 'western',
    rightToLeft: isRightToLeft(to),
    turns: isRightToLeft(from) !== isRightToLeft(to),
  };
}
