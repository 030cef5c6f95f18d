import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Arena } from './arena.ts';
import { ResourceError } from './errors.ts';
import { KernelMemory, shareWithKernels } from './kernel-memory.ts';
import { bufferOf, pack, unpack } from './packed.ts';

const parameters = Float32Array.of(1, 2, 3, 4);
function hold(file) {
  const memory = KernelMemory.beside(unpack(file).parameters);
  memory.keepOnce(parameters.length, (start) => memory.floats.set(parameters, start));
  return memory;
}
const sharedFile = () => shareWithKernels(pack({ name: 'a', parameters }, SharedArrayBuffer));

test("a file with parameters moves whole into the kernels' memory, and any other stays", () => {
  expect(new Uint8Array(bufferOf(sharedFile()))).toEqual(new Uint8Array(pack({ name: 'a', parameters })));
  const other = pack({ values: parameters }, SharedArrayBuffer);
  expect(shareWithKernels(other)).toBe(other);
});

test.each([
  ['shared', sharedFile],
  ['private', () => pack({ parameters })],
])('arenas in a %s memory overlap neither each other nor the weights', (_, load) => {
  const memory = hold(load());
  const request = fc.record({
    user: fc.nat(2),
    length: fc.integer({ min: 1, max: 600_000 }),
    clears: fc.boolean(),
  });
  fc.assert(
    fc.property(fc.array(request), (requests) => {
      const arenas = [0, 1, 2].map(() => new Arena(memory));
      let held = [{ user: -1, start: 0, end: memory.kept + parameters.length }];
      for (const { user, length, clears } of requests) {
        if (clears) {
          arenas[user].clear();
          held = held.filter((taken) => taken.user !== user);
        }
        const start = arenas[user].take(length);
        const end = start + length;
        expect(held.filter((taken) => taken.start < end && start < taken.end)).toEqual([]);
        memory.floats[start] = memory.floats[end - 1] = 1;
        held.push({ user, start, end });
      }
      for (const arena of arenas) arena.clear();
    }),
  );
  expect(memory.kernels.dot(memory.kept, memory.kept, 4)).toBe(30);
});

test('asking for more scratch than there is fails clearly, and loses none', () => {
  const memory = hold(sharedFile());
  const first = memory.borrow(1);
  memory.giveBack(first);
  expect(() => memory.borrow(2 ** 29)).toThrow(ResourceError);
  expect(memory.borrow(1)).toEqual(first);
});

test('of two that fill what is to be kept, the first wins, and the other gives its room back', () => {
  const { parameters: shared } = unpack(sharedFile());
  const [slow, quick] = [KernelMemory.beside(shared), KernelMemory.beside(shared)];
  let lost;
  slow.keepOnce(4, (start) => {
    lost = start;
    quick.keepOnce(4, (own) => quick.floats.fill(7, own, own + 4));
  });
  expect([slow.floats[slow.kept], slow.borrow(1).start]).toEqual([7, lost]);
  slow.keepOnce(4, () => expect.unreachable());
});
