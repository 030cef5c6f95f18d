/** What people call the columns of a bilingual table, in lower case and in many languages. */
import { englishName } from '../language-labels.ts';
import { primaryLanguage } from '../../../text/languages/language-code.ts';
import type { Side } from '../sides.ts';

const list = (...lines: string[]): string[] => lines.flatMap((line) => line.split(', '));

export const ROLES: Record<Side, string[]> = {
  from: list(
    'source, src, original, term, terms, msgid',
    'originale, sorgente, origine, partenza, termine, terme, origen, origem, término, termo, sursă',
    'quelle, quelltext, quellsprache, ausgangstext, ausgangssprache, originaltext, bron, brontekst, origineel',
    'källa, källtext, kilde, kildetekst, lähde, lähdeteksti, forrás, eredeti, kaynak, orijinal',
    'oryginał, źródło, originál, zdroj, оригинал, исходный, источник, оригінал, πρωτότυπο',
    'المصدر, الأصل, الأصلي, מקור, मूल, स्रोत, ต้นฉบับ, nguồn, sumber, 원문, 原文, 用語, 源文, 源语言',
  ),
  to: list(
    'target, tgt, trg, translation, translated, msgstr',
    'traduzione, tradotto, destinazione, arrivo, traduction, traduit, cible, traducción, traducido, destino',
    'tradução, traduzido, traducció, traducere, übersetzung, ziel, zieltext, zielsprache, vertaling, doeltekst',
    'översättning, måltext, oversættelse, oversettelse, käännös, fordítás, çeviri, hedef',
    'tłumaczenie, przekład, překlad, preklad, prevod, prijevod, перевод, переклад, превод, μετάφραση',
    'الترجمة, ترجمة, الهدف, ترجمه, תרגום, अनुवाद, คำแปล, bản dịch, terjemahan',
    '번역, 번역문, 訳文, 訳語, 翻訳, 译文, 譯文, 翻译, 翻譯, 目标语言',
  ),
};

/** "Text", "sentence" or "language", which add nothing to a heading: "Source text", "Lingua di arrivo". */
const FILLERS = list(
  'text, sentence, segment, term, translation, language',
  'testo, frase, lingua, texte, phrase, langue, texto, idioma, tekst, текст, язык, النص',
).join('|');
const FILLER = new RegExp(`[ _](?:${FILLERS})s?$|^(?:${FILLERS})[ _](?:(?:in|en|em|di|de) |d['’])?`);

export const withoutFiller = (heading: string): string => heading.replace(FILLER, '');

const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];

interface Names {
  /** The runtime's names of languages, by the language that they are in. */
  byLocale: Map<string, Intl.DisplayNames>;
  codes: Map<string, string>;
}

let names: Names | undefined;

function loadNames(): Names {
  const known = LETTERS.flatMap((first) => LETTERS.map((second) => first + second))
    .filter((code) => englishName(code) !== undefined)
    .map(primaryLanguage);
  const byLocale = new Map(
    Intl.DisplayNames.supportedLocalesOf(known).map((locale) => [
      locale,
      new Intl.DisplayNames(locale, { type: 'language', fallback: 'none' }),
    ]),
  );
  const codes = new Map<string, string>();
  const add = (code: string, name: string | undefined): unknown =>
    name && codes.set(name.toLowerCase(), code);
  for (const inLocale of byLocale.values()) for (const code of known) add(code, inLocale.of(code));
  // Where two languages share a name, the one that has it in English or in itself wins.
  for (const code of known) for (const locale of [code, 'en']) add(code, byLocale.get(locale)?.of(code));
  return { byLocale, codes };
}

/** The code of a language that is named in any language. Only those with two-letter codes are found. */
export const codeOfName = (name: string): string | undefined => (names ??= loadNames()).codes.get(name);

/** A language's name in every language. A code that a user made up has none. */
export function languageNames(code: string): string[] {
  const language = primaryLanguage(code);
  if (!/^[a-z]{2,3}$/.test(language)) return [];
  const { byLocale } = (names ??= loadNames());
  return [...byLocale.values()].flatMap((inLocale) => inLocale.of(language)?.toLowerCase() ?? []);
}
