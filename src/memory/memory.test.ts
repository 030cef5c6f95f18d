import { expect, it } from 'vitest';
import { buildMemory, Memory } from './memory.ts';

it('keeps the whole pairs that fit its room, and nothing of the next', () => {
  const pairs = [
    ['sì', 'yes'],
    ['', 'blank'],
    ['perché', 'why'],
    ['o', 'or'],
  ].map(([source, target]) => ({ source, target }));
  const stored = (room) =>
    pairs.flatMap(({ source }) => new Memory(buildMemory(pairs, room)).translationOf(source) ?? []);
  expect([7, 8, 19, 20, 25].map(stored)).toEqual([
    [],
    ['yes'],
    ['yes'],
    ['yes', 'why'],
    ['yes', 'why', 'or'],
  ]);
});
