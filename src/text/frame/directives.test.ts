import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DIRECTIVES } from '../../../test/support/directives.ts';
import { escapeText, findDirectives, numberDirectives } from './directives.ts';
import { GRAMMARS } from './grammars.ts';

const find = (text, ...formats) => findDirectives(text, { formats });

test.each(Object.keys(GRAMMARS))('%s-format: each directive is found whole', (format) => {
  const directives = DIRECTIVES[format];
  const found = find(`a ${directives.join(', ')} b`, format);
  expect(found.map(({ text }) => text)).toEqual(directives);
  expect(found.map(({ kind }) => kind)).not.toContain('stray');
});

test.each([
  ['c', '%s %.*f %m %%', ['1 %s', '3 %.*f']],
  ['c', '%3$.*2$f %1$s', ['3 %.*f', '1 %s']],
  ['go', '%[3]d %[1]*[2]s', ['3 %d', '2 %*s']],
  ['object-pascal', '%1:d %s', ['1 %d', '0 %s']],
  ['php', "%'*10s %d", ["1 %'*10s", '2 %d']],
  ['python', '%(a(b))s', ['a(b) %s']],
  ['ruby', '%<n>5d', ['n %5d']],
  ['rust', '{} {:>5} {{}} {name:?}', ['0 {}', '1 {:>5}', 'name {:?}']],
  ['sh', '$A ${A} $5', ['A $', 'A $']],
])('%s-format: the arguments of %s', (format, text, expected) => {
  const readers = find(text, format).filter(({ kind }) => kind === 'argument');
  expect(readers.map(({ argument, conversion }) => `${argument} ${conversion}`)).toEqual(expected);
});

test.each([
  ['c', '%*d %s', '%2$*1$d %3$s'],
  ['go', '%*d %v', '%[1]*[2]d %[3]v'],
  ['object-pascal', '%d %-5s', '%0:d %1:-5s'],
  ['php', "%'*10s %d", "%1$'*10s %2$d"],
  ['c++', '{} {:x}', '{0} {1:x}'],
  ['c++', '{} {:{}}', undefined],
  ['java-printf', '%s %<s', undefined],
  ['perl', '%2$s %s', undefined],
  ['tcl', '%*d %s', undefined],
  ['lua', '%d %s', undefined],
  ['c python', '%d %s', undefined],
])('%s-format: numbering %s', (names, text, expected) => {
  const formats = names.split(' ');
  expect(numberDirectives(find(text, ...formats), { formats })?.join(' ')).toBe(expected);
});

test('a sign that starts no directive is stray only where it has an escape', () => {
  expect(find('5% !', 'c').map(({ kind }) => kind)).toEqual(['stray']);
  expect(find('5% !', 'qt')).toEqual([]);
});

test('escaped text holds no directive, and has lost nothing', () => {
  const text = fc.string({ unit: fc.constantFrom(..."%${}~'\\ sdnL1"), maxLength: 12 });
  fc.assert(
    fc.property(text, fc.constantFrom(...Object.keys(GRAMMARS)), (plain, format) => {
      const escaped = escapeText(plain, { formats: [format] });
      expect(find(escaped, format).filter(({ kind }) => kind !== 'escape')).toEqual([]);
      let at = 0;
      for (const character of plain)
        expect((at = escaped.normalize('NFKC').indexOf(character, at) + 1)).toBeGreaterThan(0);
    }),
    { numRuns: 3000 },
  );
});
