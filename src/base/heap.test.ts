import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Heap } from './heap.ts';

it('always pops an item of the highest priority', () => {
  const heap = new Heap();
  const anyStep = fc.oneof(fc.integer({ min: -9, max: 9 }), fc.double({ noNaN: true }), fc.constant('pop'));
  fc.assert(
    fc.property(fc.array(anyStep, { maxLength: 80, size: 'max' }), (steps) => {
      heap.clear();
      const held = new Map();
      steps.forEach((step, item) => {
        if (step !== 'pop' && item % 3 === 2 && held.size > 0) {
          held.set(heap.top, step + 0);
          heap.rescoreTop(step + 0);
        } else if (step !== 'pop') {
          heap.push(item, step + 0);
          held.set(item, step + 0);
        } else if (held.size > 0) {
          const [highest, top, popped] = [Math.max(...held.values()), heap.topPriority, heap.pop()];
          expect([top, held.get(popped)]).toEqual([highest, highest]);
          held.delete(popped);
        }
      });
      expect(heap.size).toBe(held.size);
    }),
  );
});
