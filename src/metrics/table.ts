import { bleu } from './measures/bleu.ts';
import { bleuMeteor } from './measures/bleu-meteor.ts';
import { chrf } from './measures/chrf.ts';
import { meteor } from './measures/meteor/meteor.ts';
import type { TextMetric } from './metric.ts';
import { nist } from './measures/nist.ts';
import { punctuationF1 } from './measures/punctuation-f1.ts';
import { ter } from './measures/ter/ter.ts';

export const METRICS = {
  bleu,
  chrf,
  nist,
  meteor,
  ter,
  'bleu-meteor': bleuMeteor,
  'punctuation-f1': punctuationF1,
} satisfies Record<string, TextMetric>;

export type MetricName = keyof typeof METRICS;

export const DEFAULT_METRICS: readonly MetricName[] = ['bleu', 'chrf'];
