import { expect, test } from 'vitest';
import { documentFormatOf } from './index.ts';
import { refuseMislabelled } from './output-name.ts';

const naming = (line) => {
  const [source, out, format = documentFormatOf(source) ?? 'text'] = line.split(' ');
  return () => refuseMislabelled({ source, out, format, to: 'ts' });
};

test.each([
  'a.docx b.PDF',
  'a.docx b.odt',
  'a.docx b.txt',
  'a.docm b.docx',
  'a.html b.docx',
  'a.srt b.vtt',
  'a.json b.yml',
  'a.md b.rtf',
  'a.csv b.tsv',
  'a.xlf b.tmx',
  '- b.pdf docx',
])('refuses %s', (line) => expect(naming(line)).toThrow('keeps the format of its source'));

test.each([
  'a.DOCX b.docx',
  'a.pot b.po',
  'a.htm b.html',
  'a.html b.php',
  'a.html b.txt',
  'a.po b.po.new',
  'a.po -',
  'a.po b.ts',
  'a.xlf b.xml',
  'a.md b.mdx',
  'a.txt b.pdf',
  'a.md b.rst paragraphs',
  'a.xml b.xml html',
  '- b.docx docx',
])('allows %s', (line) => expect(naming(line)).not.toThrow());
