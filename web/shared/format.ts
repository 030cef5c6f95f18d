import { whole } from '../../src/report/plain-words.ts';

export { whole };

export const percent = (share: number): string => `${Math.round(100 * share)}%`;

export const signed = (value: number): string =>
  value
    .toLocaleString('en', { signDisplay: 'exceptZero', minimumFractionDigits: 2, maximumFractionDigits: 2 })
    .replace('-', '−');

export const counted = (count: number, noun: string): string =>
  `${whole(count)} ${noun}${count === 1 ? '' : 's'}`;

export const duration = (seconds: number): string =>
  seconds < 120 ? `${seconds.toFixed(seconds < 10 ? 1 : 0)} s` : `${Math.round(seconds / 60)} min`;
