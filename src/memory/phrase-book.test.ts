import fc from 'fast-check';
import { expect, it } from 'vitest';
import { range } from '../base/lists.ts';
import { pack, unpack } from '../base/packed.ts';
import { Random } from '../base/random.ts';
import { buildMemory, Memory, shrinkMemory } from './memory.ts';

const both = (pairs) => {
  const plain = buildMemory(pairs, 2 ** 24);
  return [plain, shrinkMemory(plain)].map((fields) => pack(fields));
};

it('gives back every pair and label of a shrunk memory', () => {
  const text = fc.string({
    unit: fc.constantFrom('a', 'ab', 'aaaa', ' ', 'é', '語', '😀', '\0'),
    maxLength: 60,
  });
  const pair = fc.record({ source: text, target: text, file: fc.constantFrom('a.po', 'b.po') });
  fc.assert(
    fc.property(fc.array(pair, { maxLength: 80, size: 'max' }), (pairs) => {
      const [plain, shrunk] = both(pairs).map((file) => new Memory(unpack(file)));
      const pairsOf = (memory) => range(memory.size).map((id) => memory.pairAt(id));
      expect(pairsOf(shrunk)).toEqual(pairsOf(plain));
      expect([...shrunk.holding(/語/, /a/)]).toEqual([...plain.holding(/語/, /a/)]);
      expect(shrunk.sampleSources(100)).toEqual(plain.sampleSources(100));
    }),
  );
});

it('takes under half the room for text whose words recur', () => {
  const random = new Random(1);
  const words = range(200).map(() => random.next().toString(36).slice(2, 8));
  const line = () =>
    range(8)
      .map(() => words[random.below(words.length)])
      .join(' ');
  const [plain, shrunk] = both(range(3000).map(() => ({ source: line(), target: line() })));
  expect(shrunk.byteLength).toBeLessThan(plain.byteLength / 2);
});
