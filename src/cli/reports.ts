/** What `analyze` and `evaluate` print for people. */
import { describeFlag } from '../check/summary.ts';
import { counted } from '../formats/corpora/sides.ts';
import { segmentKey } from '../memory/pairs.ts';
import type { ScoredGroup } from '../model/trial.ts';
import type { Analysis } from '../report/analysis.ts';
import { nameOfBand } from '../report/bands.ts';
import type { Evaluation, Example } from '../report/evaluation.ts';
import {
  describeExposure,
  describeTrial,
  EXAMPLE_TITLES,
  share,
  volumesOf,
  whole,
} from '../report/plain-words.ts';

const SHOWN = { unknown: 30, phrases: 15, first: 10 };

/** The first column is set to the left, and figures to the right. */
function table(rows: string[][]): string[] {
  const widths = rows[0].map((_, column) =>
    rows.reduce((most, row) => Math.max(most, row[column].length), 0),
  );
  return rows.map((row) =>
    row
      .map((cell, column) => (column === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[column])))
      .join('  '),
  );
}

const section = (title: string, lines: string[]): string[] =>
  lines.length > 0 ? ['', title, ...lines.map((line) => `  ${line}`)] : [];

export function describeAnalysis(job: Analysis): string[] {
  const { files, unknown, phrases, first, done } = job;
  const byBand = volumesOf(job).map(([name, { segments, words, characters }]) => [
    name,
    ...[segments, words, characters].map(whole),
    share(words, job.words),
  ]);
  const byFile = files.map((file) => [file.file, ...volumesOf(file).map(([, { words }]) => whole(words))]);
  const words = unknown
    .slice(0, SHOWN.unknown)
    .map(({ text, count }) => (count > 1 ? `${text} (${count})` : text));
  return [
    ...table([['Match', 'Segments', 'Words', 'Characters', 'Share'], ...byBand]),
    ...(done > 0 ? [`Not counted: ${counted(done, 'segment')} already translated or locked`] : []),
    ...section(
      'Words by file',
      files.length > 1 ? table([['', ...volumesOf(job).map(([name]) => name)], ...byFile]) : [],
    ),
    ...section(
      `Unknown words: ${whole(unknown.length)}`,
      words.length > 0 ? [words.join(', ') + (unknown.length > words.length ? ', …' : '')] : [],
    ),
    ...section(
      'Frequent phrases that the glossary lacks, and what the model makes of them',
      phrases
        .slice(0, SHOWN.phrases)
        .map(({ text, count, translation }) => `${text} (${count}): ${translation}`),
    ),
    ...section(
      'Translate these first, and teach them to the model',
      first
        .slice(0, SHOWN.first)
        .flatMap(({ file, line, place, source, gain, helps }) => [
          `${file}:${place ?? line}: saves about ${counted(gain, 'word')} in ${counted(helps, 'other segment')}`,
          `  ${source}`,
        ]),
    ),
  ];
}

function describeExample({ kind, source, translation, references, match, flags }: Example): string[] {
  const isShown = match && (kind === 'match was better' || match.similarity >= 70);
  const rows = [
    ['Source', source],
    ['Model', translation],
    ['Reference', references[0]],
    ...(isShown ? [[`${match.similarity}% match`, match.target]] : []),
    ...flags.map((flag) => ['Flag', describeFlag(flag)]),
  ];
  return rows.map(([label, text]) => `${label.padEnd(10)}  ${segmentKey(text)}`);
}

export function describeEvaluation(evaluation: Evaluation): string[] {
  const { segments, bands, faults, examples } = evaluation;
  const row = (name: string, { segments: size, model, match }: ScoredGroup): string[] => [
    name,
    whole(size),
    ...(['bleu', 'chrf', 'ter'] as const).map(
      (metric) => `${model[metric].toFixed(1)} (${match[metric].toFixed(1)})`,
    ),
    `${share(model.unedited, size)} (${share(match.unedited, size)})`,
  ];
  return [
    `Of ${counted(segments, 'segment')}:`,
    ...[...describeTrial(evaluation), ...describeExposure(evaluation)].map((line) => `  ${line}`),
    ...section(
      'By similarity to the nearest stored pair, with the untouched match in brackets',
      table([
        ['Match', 'Segments', 'BLEU', 'chrF', 'TER', 'Need no edit'],
        ...bands.map((band) => row(nameOfBand(band), band)),
        row('All', evaluation),
      ]),
    ),
    ...section(
      'Segments with faults',
      faults.length > 0 ? [faults.map((one) => `${one.kind} ${one.segments}`).join(', ')] : [],
    ),
    ...Object.entries(EXAMPLE_TITLES).flatMap(([kind, title]) =>
      section(
        title,
        examples
          .filter((one) => one.kind === kind)
          .flatMap((one, nth) => [...(nth > 0 ? [''] : []), ...describeExample(one)]),
      ),
    ),
  ].map((line) => line.trimEnd());
}
