/** What `tsuji translate` prints for one line. */
import { errorAt } from '../base/errors.ts';
import { oneLine } from '../base/lines.ts';
import type { Flag } from '../check/index.ts';
import { describeFlag } from '../check/summary.ts';
import { readMarkup } from '../formats/moses/markup.ts';
import { formatNBest } from '../formats/moses/n-best.ts';
import type { Match } from '../memory/near/matches.ts';
import { ORIGINS } from '../text/origins.ts';
import type { Source } from '../translate/input/reader.ts';
import { asOneLine } from '../translate/input/stretches.ts';
import type { Phrase, Reranking, Translation } from '../translate/output/translation.ts';
import type { Translator } from '../translate/translator.ts';

export interface OutputOptions {
  nbest?: number;
  nbestFormat?: 'tsv' | 'moses';
  explain?: boolean;
  json?: boolean;
  xmlInput?: boolean;
}

const signed = (value: number): string => value.toFixed(2).padStart(7);

function phraseLines(phrase: Phrase, depth: number): string[] {
  const { source, target, score, origin, occurrences, children } = phrase;
  const evidence =
    origin === 'rule'
      ? `in ${occurrences} training ${occurrences === 1 ? 'pair' : 'pairs'}`
      : ORIGINS[origin].label;
  return [
    `${signed(score)}  ${'  '.repeat(depth)}${source} → ${target || '(nothing)'}  (${evidence})`,
    ...children.flatMap((child) => phraseLines(child, depth + 1)),
  ];
}

const listed = (shares: [string, number][]): string =>
  shares.map(([name, share]) => `${name} ${share.toFixed(2)}`).join(', ');

function rerankingLines({ instead, rank, gains }: Reranking): string[] {
  const ordered = Object.entries(gains).sort(([, a], [, b]) => b - a);
  const against = ordered.filter(([, gain]) => gain <= -0.005).reverse();
  return [
    `the first pass put this at ${rank}, and chose: ${instead}`,
    `the second pass gains by ${listed(ordered.filter(([, gain], at) => at === 0 || gain >= 0.005))}`,
    ...(against.length > 0 ? [`and loses by ${listed(against)}`] : []),
  ];
}

const MATCH_ORIGINS = { memory: 'the memory', correction: 'a correction', attached: 'the attached memory' };

/** What the text that was asked for lacks stands between square brackets. */
export function matchLines(
  { source, target, similarity, origin, file, differences }: Match,
  lead = '',
): string[] {
  const marked = differences.stored.reduceRight(
    (text, [start, end]) => `${text.slice(0, start)}[${text.slice(start, end)}]${text.slice(end)}`,
    source,
  );
  const head = `${lead}${String(similarity).padStart(3)}%  `;
  return [
    `${head}${marked}  (${MATCH_ORIGINS[origin]}${file ? `, ${file}` : ''})`,
    `${' '.repeat(head.length)}${oneLine(target)}`,
  ];
}

function explanation(
  translation: Translation,
  weights: Record<string, number>,
  isLattice: boolean,
): string[] {
  const {
    source,
    text,
    confidence,
    score,
    features,
    phrases,
    unknown,
    flags,
    matches = [],
    reranking,
  } = translation;
  const shares = Object.entries(features)
    .filter(([, value]) => value !== 0)
    .map(([name, value]): [string, number] => [name, value * weights[name]]);
  const remarks = [
    ...(isLattice ? [`path: ${source}`] : []),
    `confidence: ${confidence.toFixed(2)}`,
    ...(unknown.length > 0 ? [`unknown words: ${unknown.join(', ')}`] : []),
    ...flags.map((flag) => `flag: ${describeFlag(flag)}`),
    ...matches.flatMap((match) => matchLines(match, 'match: ')),
    ...(reranking ? rerankingLines(reranking) : []),
  ];
  return [
    text,
    ...phrases.flatMap((phrase) => phraseLines(phrase, 0)),
    `${signed(score)}  in all${shares.length > 0 ? `: ${listed(shares)}` : ''}`,
    ...remarks.map((remark) => `         ${remark}`),
    '',
  ];
}

/** The line without its Moses markup, whose terms become the translator's. */
function applyMarkup(translator: Translator, marked: string, number: number): string {
  const { line, terms } = readMarkup(marked, (problem) => errorAt('the input', number + 1, problem));
  translator.setGlossary(terms);
  return line;
}

function listing(
  translator: Translator,
  translations: Translation[],
  { number, isLattice }: { number: number; isLattice: boolean },
  options: OutputOptions,
): string {
  const { nbest, explain, json } = options;
  if (!nbest && !explain && !json) return translations[0].text;
  if (json) return JSON.stringify({ ...translations[0], ...(nbest && { alternatives: translations }) });
  if (options.nbestFormat === 'moses') return translations.map((one) => formatNBest(number, one)).join('\n');
  if (!explain)
    return translations.map(({ text, score }) => `${number}\t${score.toFixed(4)}\t${text}`).join('\n');
  return translations.flatMap((one) => explanation(one, translator.weights, isLattice)).join('\n');
}

/** The output, and the flags of the best translation. `number` counts input lines or lattices from 0. */
export function render(
  translator: Translator,
  input: Source,
  number: number,
  options: OutputOptions,
): { text: string; flags: Flag[] } {
  const { nbest, explain, json, xmlInput } = options;
  const line = typeof input === 'string' ? asOneLine(input) : input;
  const source = xmlInput && typeof line === 'string' ? applyMarkup(translator, line, number) : line;
  const isLattice = typeof source !== 'string';
  // A lattice has no text to check against until its path is explained.
  if (!nbest && !explain && !json && !isLattice) {
    const text = translator.translate(source);
    return { text, flags: translator.check(source, text, { byModel: true }) };
  }
  const translations = translator.alternatives(source, nbest ?? 1, { check: Boolean(json ?? explain) });
  const [best] = translations;
  return {
    text: listing(translator, translations, { number, isLattice }, options),
    flags: (json ?? explain) ? best.flags : translator.check(best.source, best.text, { byModel: true }),
  };
}
