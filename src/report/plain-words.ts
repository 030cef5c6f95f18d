/** A trial's figures as sentences, for the end of training, `info`, `evaluate` and the workbench. */
import { sum } from '../base/lists.ts';
import type { TrainingRecord } from '../model/manifest.ts';
import type { Trial } from '../model/trial.ts';
import type { Breakdown, Volume } from './analysis.ts';
import { nameOfBand } from './bands.ts';
import type { Example } from './evaluation.ts';

/** A corpus under so many pairs is too small if it scores under so much BLEU, or was not measured. */
const SMALL = [
  { pairs: 1000, bleu: 30 },
  { pairs: 10_000, bleu: 10 },
];
/** Fewer segments give only a rough idea. */
const ENOUGH_SEGMENTS = 100;
const NEAR = 70;

export const whole = (count: number): string => count.toLocaleString('en');
export const share = (part: number, all: number): string =>
  `${all === 0 ? 0 : Math.round((100 * part) / all)}%`;

export function describeTrial({ segments, model, match, bands, flagged, withUnknown }: Trial): string[] {
  const near = sum(bands.map((band) => (band.from >= NEAR ? band.segments : 0)));
  const edits = ({ ter }: Trial['model']): number => Math.round(ter);
  return [
    `${share(model.unedited, segments)} need no edit. In all it takes ${edits(model)} edits for 100 words to reach the reference (BLEU ${model.bleu.toFixed(1)}, chrF ${model.chrf.toFixed(1)}).`,
    `The memory's nearest match, untouched, takes ${edits(match)} (BLEU ${match.bleu.toFixed(1)}). ${share(near, segments)} have a match of ${NEAR}% or more.`,
    `${share(flagged, segments)} are flagged for review, and ${share(withUnknown, segments)} hold a word that the model does not know.`,
    ...(segments < ENOUGH_SEGMENTS ? ['So few segments give only a rough idea.'] : []),
  ];
}

/** A warning, if the test's segments are mostly ones that the model has seen. */
export function describeExposure({ segments, bands }: Trial): string[] {
  const stored = bands.find(({ from }) => from === 100)?.segments ?? 0;
  const warning = `${share(stored, segments)} are in the model's memory. If it was trained on this corpus, the scores say nothing of new text.`;
  return stored > segments / 2 ? [warning] : [];
}

export const EXAMPLE_TITLES: Record<Example['kind'], string> = {
  typical: 'Typical: at the upper quartile, the median and the lower quartile',
  worst: 'Furthest from the reference',
  flagged: 'Flagged',
  'match was better': 'Where the untouched match was better',
};

export function volumesOf(job: Breakdown): [name: string, volume: Volume][] {
  const bands = job.bands.map((band): [string, Volume] => [nameOfBand(band), band]);
  return [bands[0], ['Repetitions', job.repetitions], ...bands.slice(1), ['Total', job]];
}

export function isTooSmall({ pairs, trial }: Pick<TrainingRecord, 'pairs' | 'trial'>): boolean {
  if (pairs === 0) return false;
  if (!trial) return pairs < SMALL[0].pairs;
  const isPoor = (bleu: number): boolean => trial.model.bleu < bleu || trial.withUnknown > trial.segments / 2;
  return SMALL.some((small) => pairs < small.pairs && isPoor(small.bleu));
}

export function describeTraining(training: Pick<TrainingRecord, 'pairs' | 'trial'>): string[] {
  const { pairs, trial } = training;
  const lines = trial
    ? [
        `On ${whole(trial.segments)} segments that it was neither trained nor tuned on:`,
        ...describeTrial(trial).map((line) => `  ${line}`),
      ]
    : ['Its quality has not been measured. "tsuji evaluate" does so on pairs that it has not seen.'];
  if (isTooSmall(training))
    lines.push(
      `With ${whole(pairs)} pairs the corpus is too small to be of use on new text: expect stored translations, and little else. Add more, ten thousand or over if you can.`,
    );
  return lines;
}
