import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findPlaceholders } from './placeholders.ts';

const found = (line) => findPlaceholders(line).map((range) => line.slice(...range));

test.each(
  `%s %% %1$s %-10.3lf %*.*s %2$*1$d %'llu %#08zx %<PRIu64> %(name)s %(n)5.2f %@ %1 %L2 %1!s! %Y %-d %Ey %PATH%
  {count} {0} {} {0:>10.2f} {x!r} {n,number,integer} {{user.name}} {{{raw}}} \${x} #{x} %{x} $VAR $(CC)
  https://example.org/a?b=1&c=%20 me@example.org /usr/bin/env ~/.config ../a/b.c C:\\Users\\me src/main.c a.txt
  --dry-run --color=auto -v -rf <b> </b> <br/> &amp; &#x20; AB-1234 snake_case LC_ALL std::map open() 0xFF
  <0> </0> <1/> %#@files@ %[2]d org.gtk.Settings.FileChooser os.path.join() System.IO.File Gtk.FileChooser
  window.innerWidth myList.length org.gnome.settings-daemon.plugins my_app.core.Main`.split(/\s+/),
)('finds %s in English and in Japanese', (placeholder) => {
  expect(found(`Use ${placeholder}, or ${placeholder}.`)).toEqual([placeholder, placeholder]);
  for (const before of ['これは', '吗？', '是：'])
    expect(found(`${before}${placeholder}です`)).toEqual([placeholder]);
});

test.each([
  ['%d%% of %s%s', ['%d', '%%', '%s', '%s']],
  ['%1x%2, %1x%2x%3 but %2x%2x', ['%1', '%2', '%1', '%2', '%3', '%2x', '%2x']],
  ['%1%2 at %H:%M, % d', ['%1', '%2', '%H', '%M', '% d']],
  ['<a href="x y">go</a> {{ a | b }}', ['<a href="x y">', '</a>', '{{ a | b }}']],
  [
    'C:\\Program Files (x86)\\My App\\a.exe Now or D:\\a to E:\\b',
    ['C:\\Program Files (x86)\\My App\\a.exe', 'D:\\a', 'E:\\b'],
  ],
  ['-A, --all', ['-A', '--all']],
])('cuts %s', (line, expected) => expect(found(line)).toEqual(expected));

test.each([
  '50% of them, 50%off, a 100%-safe bet, 5%-10%, 20 % d’entre eux',
  'He and/or she paid US$5, or $20, on 1/2/2020 at 10:30.',
  'A well-known man--or so--called Tanaka -san, e.g. at R&D; a < b > c',
  'U.S.A., the U.S.Army, z.B., i.d.R., S.p.A., EE.UU., Ph.D., Dipl.Ing. and a.k.a.',
  'It is done.Then go home.Yes.No. I saw YouTube.It was 1.2.3',
  "-I know. -I don't. {an aside in braces} <some words>",
])('leaves prose alone: %s', (line) => expect(found(line)).toEqual([]));

test('ranges are in order and apart', () => {
  const unit = fc.constantFrom(...'%{}$<>/-_.@ sd1A');
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 40, size: 'max' }), (line) => {
      const edges = findPlaceholders(line).flat();
      expect(edges).toEqual(edges.toSorted((a, b) => a - b));
    }),
  );
});
