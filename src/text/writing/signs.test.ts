import { expect, it } from 'vitest';
import { signTouches } from './signs.ts';

it.each([
  ['$', 'pro', '80 $ per month', false],
  ['Kosten', '$', 'It costs $80', false],
  [';', 'behalten', 'snap; keep', false],
  ['°', 'C', '5 °C', true],
  [':', 'value', 'form:value', true],
  [';', '%d', '%s items; %d done', false],
  // The corpus decides these.
  ['$', '80', '80 $ per month', undefined],
  [';', 'Tür', 'key;door;', undefined],
  ['/', 'oder', 'and or', undefined],
  ['/', 'or', 'と/または', undefined],
])('%s and %s, from "%s"', (left, right, source, touch) =>
  expect(signTouches(left, right, source)).toBe(touch),
);
