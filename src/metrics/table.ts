import { bleu } from './bleu.ts';
import { chrf } from './chrf.ts';
import type { TextMetric } from './metric.ts';
import { nist } from './nist.ts';

export const METRICS = { bleu, chrf, nist } satisfies Record<string, TextMetric>;

export type MetricName = keyof typeof METRICS;

export const DEFAULT_METRICS: readonly MetricName[] = ['bleu', 'chrf'];
