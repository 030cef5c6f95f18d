import fc from 'fast-check';
import { expect, it } from 'vitest';
import { loadTokenizer } from '../tokens/tokenizer.ts';

it('reads a placeholder as one token that keeps its case', async () => {
  const tokenize = await loadTokenizer({ language: 'en', pretokenized: false, case: 'lower' });
  const texts = tokenize('Open "%1$S", {Name}\'s file').map(({ text }) => text);
  expect(texts).toEqual(['open', '“', '%1$S', '”', ',', '{Name}', "'s", 'file']);
});

it.each([false, true])(
  'makes one token of any range, and loses nothing else (pretokenized: %s)',
  async (pretokenized) => {
    const tokenize = await loadTokenizer({ language: 'en', pretokenized, case: 'keep' });
    const line = fc.string({
      unit: fc.constantFrom(...'aB1 .\'"%s{}é\u0301日'),
      minLength: 1,
      maxLength: 20,
    });
    fc.assert(
      fc.property(line, fc.nat(), fc.nat(), (text, a, b) => {
        const start = a % text.length;
        const end = start + 1 + (b % (text.length - start));
        const tokens = tokenize(text, [[start, end]]);
        expect(tokens).toContainEqual({ text: text.slice(start, end), start, end, verbatim: true });
        const covered = tokens.map((token) => text.slice(token.start, token.end)).join('');
        expect(covered.replaceAll(' ', '')).toBe(text.replaceAll(' ', ''));
      }),
    );
  },
);

it.each([
  ['Needs %d.%d or {major}.{minor}. Sorry', ['%d.%d', '{major}.{minor}']],
  ['At %02d:%02d, in %dx%d', ['%02d:%02d', '%dx%d']],
  ['Saved as %s.tar.gz, with code 0x%lx.', ['%s', '.tar.gz', '0x', '%lx']],
  ['Sheets (*.ods, *.*) or a .gitignore.', ['*.ods', '*.*', '.gitignore']],
  ['Set GDK_GL=always or LANG=C.UTF-8.', ['GDK_GL=always', 'LANG=C.UTF-8']],
  ['Tell @maria in #general (a) of C++ and .NET :-)', ['@maria', '#general', '(a)', 'C++', '.NET', ':-)']],
  [
    'Put =SUM(A1:A9) in B1:C2, or rgb(9, 0, 0) in getValue(x)',
    ['=SUM(A1:A9)', 'B1:C2', 'rgb(9, 0, 0)', 'getValue(x)'],
  ],
  ['Move src/main to app/lib, a/b/ or (origin/main).', ['src/main', 'app/lib', 'a/b/', 'origin/main']],
  [
    'Send text/plain or application/json with -Dmode=debug.',
    ['text/plain', 'application/json', '-Dmode=debug'],
  ],
  ['Read/write and/or text/image, 5 mg/kg/day, origin/destination, application/service', []],
  ['The file(s) of Emperor(1868-1912), size(in mm, or cm), #1 and A+', []],
  ['It is *so*.Then %s.The end...or Red=bad .5 times BMI=22,5', ['%s']],
])('keeps what is technical in %s', async (line, kept) => {
  const tokenize = await loadTokenizer({ language: 'en', pretokenized: false, case: 'keep' });
  expect(tokenize(line).flatMap(({ verbatim, text }) => (verbatim ? text : []))).toEqual(kept);
});
