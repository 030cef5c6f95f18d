import { bleu } from './bleu.ts';
import { bleuMeteor } from './bleu-meteor.ts';
import { chrf } from './chrf.ts';
import { meteor } from './meteor/meteor.ts';
import type { TextMetric } from './metric.ts';
import { nist } from './nist.ts';
import { punctuationF1 } from './punctuation-f1.ts';
import { ter } from './ter/ter.ts';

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
