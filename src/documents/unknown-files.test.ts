import { expect, test } from 'vitest';
import { extractDocument } from './index.ts';
import { isNamedForLanguage, refuseStructured } from './unknown-files.ts';

const bytesOf = (content) => (typeof content === 'string' ? Buffer.from(content, 'latin1') : content);
const vet = (name, content, from = 'en') =>
  refuseStructured(name, bytesOf(content), { from, toInsist: 'Insist' });

test.each([
  ['a.PDF', 'words', /a\.PDF is a PDF.*pdftotext.*OCR/],
  ['a.txt', '%PDF-1.7\n', /is a PDF/],
  ['scan', '\x89PNG\r\n\x1a\n', /scan or a picture.*OCR/],
  ['a.bin', 'PK\x03\x04', /an archive/],
  ['a.mo', '\xde\x12\x04\x95\0\0\0\0', /compiled catalogue/],
  ['a.out', '\x7fELF\x02\x01\0\0\0\0', /binary/],
  ['a.toml', 'title = "x"', /a\.toml is a file of keys.*Insist$/],
  ['settings', '; note\r\n[main]\r\nname=x\r\n', /looks like a file of keys/],
  ['a.txt', '{\\rtf1\\ansi', /RTF/],
  ['paper', '% draft\n\\documentclass{article}', /LaTeX/],
  ['a.foo', Buffer.from('\ufeff<?xml version="1.0"?><a/>', 'utf16le'), /XML/],
  ['a.foo', '<book id="1">\n  <title>A</title>', /XML/],
  ['a.foo', '[\n {\n  "a": "b"', /JSON/],
  ['a.py', 'print("a")', /source code.*xgettext/],
  ['app.ts', "// Start\nimport { a } from './a';\n", /source code/],
  ['run.pl', 'use strict;\n', /source code/],
  ['run.sh', '#!/bin/sh\n', /source code/],
])('%s is refused', (name, content, message) => expect(() => vet(name, content)).toThrow(message));

test.each([
  ['dev.ts', 'Ndzi ku rhandza.\n'],
  ['news.pl', 'my mamy kota\nimport towaru\n'],
  ['train.arb', '{0} ...\n'],
  ['train.en.gz', '[ noise ]\nyes = no\n'],
  ['test.it', '{ " a " : 1 } &quot; ciao &quot;\n'],
  ['train.tags.en', '<url>http://example.org</url>\n<keywords>talks</keywords>\n'],
  ['a.txt', '<b>Bold</b> words\n<i>More</i>\n'],
  ['a.txt', Buffer.from('\ufeffplain words\n', 'utf16le')],
  ['dev.tex', 'Tennet words\n', 'tex'],
])('%s is plain text', (name, content, from) => expect(() => vet(name, content, from)).not.toThrow());

test("a format's extension may be a language's code", () => {
  const named = (name, content) => isNamedForLanguage(name, bytesOf(content));
  expect([named('dev.ts', 'Avuxeni'), named('dev.arb', '{0} a')]).toEqual([true, true]);
  expect([named('app.ts', '<?xml version'), named('app.arb', '{\n "a"')]).toEqual([false, false]);
});

test('a binary file under the name of a text format is known for what it is', async () => {
  const options = { name: 'a.html', from: 'en', to: 'it', encoding: 'latin1' };
  await expect(extractDocument(bytesOf('%PDF-1.4'), 'html', options)).rejects.toThrow('a.html is a PDF');
});
