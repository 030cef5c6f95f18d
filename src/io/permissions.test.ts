import { chmodSync } from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { scratch } from '../../test/support/files.ts';
import { asPrivateAs, narrowest } from './permissions.ts';

it('gives no set of groups a right that any of the limits denies it', () => {
  const limit = fc.record({ mode: fc.nat(0o777), gid: fc.nat(2) });
  const rights = ({ mode, gid }, groups) => (groups.includes(gid) ? mode >> 3 : mode) & 7;
  fc.assert(
    fc.property(
      fc.array(limit, { minLength: 1 }),
      fc.subarray([0, 1, 2]),
      fc.nat(2),
      (limits, groups, anyGroup) => {
        const { mode, gid = anyGroup } = narrowest(...limits);
        for (const one of limits) expect(rights({ mode, gid }, groups) & ~rights(one, groups)).toBe(0);
      },
    ),
  );
});

it.skipIf(process.platform === 'win32')(
  'counts a private folder that guards the input and not the output',
  () => {
    const path = scratch({ 'private/corpus': '' });
    chmodSync(path('private/corpus'), 0o444);
    chmodSync(path('private'), 0o700);
    expect(asPrivateAs([path('private/corpus')], path('new/model')).mode).toBe(0o700);
    expect(asPrivateAs([path('private/corpus')], path('private/new/model')).mode).toBe(0o777);
    expect(asPrivateAs(['-'], path('model')).mode).toBe(0o700);
  },
);
