/** What `tsuji translate` prints for one line. */
import type { Phrase, Translation } from '../translate/translation.ts';
import type { Translator } from '../translate/translator.ts';

export interface OutputOptions {
  nbest?: number;
  explain?: boolean;
  json?: boolean;
}

const signed = (value: number): string => value.toFixed(2).padStart(7);

function phraseLines(phrase: Phrase, depth: number): string[] {
  const { source, target, score, unknown, occurrences, children } = phrase;
  const evidence = unknown
    ? 'unknown, copied'
    : `in ${occurrences} training ${occurrences === 1 ? 'pair' : 'pairs'}`;
  return [
    `${signed(score)}  ${'  '.repeat(depth)}${source} → ${target || '(nothing)'}  (${evidence})`,
    ...children.flatMap((child) => phraseLines(child, depth + 1)),
  ];
}

function explanation(
  { text, score, features, phrases, unknown }: Translation,
  weights: Record<string, number>,
): string[] {
  const shares = Object.entries(features)
    .filter(([, value]) => value !== 0)
    .map(([name, value]) => `${name} ${(value * weights[name]).toFixed(2)}`);
  return [
    text,
    ...phrases.flatMap((phrase) => phraseLines(phrase, 0)),
    `${signed(score)}  in all${shares.length > 0 ? `: ${shares.join(', ')}` : ''}`,
    ...(unknown.length > 0 ? [`         unknown words: ${unknown.join(', ')}`] : []),
    '',
  ];
}

/** `number` counts input lines from 0. */
export function render(
  translator: Translator,
  line: string,
  number: number,
  { nbest, explain, json }: OutputOptions,
): string {
  if (!nbest && !explain && !json) return translator.translate(line);
  const translations = translator.alternatives(line, nbest ?? 1);
  if (json) {
    const [best] = translations;
    return JSON.stringify({ source: line, ...best, ...(nbest && { alternatives: translations }) });
  }
  if (explain)
    return translations
      .flatMap((translation) => explanation(translation, translator.manifest.weights))
      .join('\n');
  return translations.map(({ text, score }) => `${number}\t${score.toFixed(4)}\t${text}`).join('\n');
}
