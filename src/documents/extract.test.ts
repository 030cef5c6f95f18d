import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { writeInlines } from '../text/frame/inline.ts';
import { extractDocument } from './index.ts';

const extract = (format, text, languages = { from: 'en', to: 'it' }) =>
  extractDocument(Buffer.from(text), format, { name: 'f', ...languages });
const rows = ({ segments }) =>
  segments.map(({ line, source, target, locked }) => [
    line,
    writeInlines(source).trim(),
    ...(target ? [writeInlines(target)] : []),
    ...(locked ? ['locked'] : []),
  ]);
const mark = (mid, text) => `<mrk mtype="seg" mid="${mid}">${text}</mrk>`;

/** Each has the rows that it should give: line, source, and any target or lock. */
const SAMPLES = {
  paragraphs: [
    'paragraphs',
    'a b\r\nc\r\n\r\n---\r\n\r\n\r\n  d\r\n',
    [
      [1, 'a b\r\nc'],
      [7, 'd'],
    ],
  ],
  html: [
    'html',
    '<html lang=en><p title=t>\na <b>b</b>\n<p><img alt=t>\n<select><option>c</select>',
    [
      [1, 't'],
      [2, 'a <b>b</b>'],
      [3, 't'],
      [4, 'c'],
    ],
  ],
  srt: [
    'srt',
    '1\r00:01,000 --> 00:02,000\ra.\r\r2\r00:03,000 --> 00:04,000\r<i>b</i>\r',
    [
      [3, 'a.'],
      [7, 'b'],
    ],
  ],
  vtt: ['vtt', 'WEBVTT\n\n00:01.000 --> 00:02.000\na &amp; b\n', [[4, 'a & b']]],
  po: [
    'po',
    `msgid ""
msgstr "Language: it\\nContent-Type: text/plain; charset=UTF-8\\nPlural-Forms: nplurals=2; plural=n != 1;\\n"

#, java-format
msgid "_Open {0}"
msgstr ""

msgid "cat"
msgid_plural "cats"
msgstr[0] "gatto"
msgstr[1] "gatti"
`,
    [
      [5, '_Open {0}'],
      [8, 'cat', 'gatto'],
      [8, 'cats', 'gatti'],
    ],
  ],
  'xliff 1': [
    'xliff',
    `<xliff version="1.2"><file source-language="en"><body>
<trans-unit><source>a <x id="1"/></source><target><x id="1"/> x</target></trans-unit>
<trans-unit><source>b</source><target state="new">b</target></trans-unit>
<trans-unit translate="no"><source>c</source></trans-unit>
<trans-unit mq:locked="locked"><source>d</source><target>y</target></trans-unit>
<trans-unit><source>e f</source><seg-source>${mark(1, 'e')}
${mark(2, 'f')}</seg-source><target>${mark(1, 'z')} ${mark(2, '')}</target></trans-unit>
<trans-unit><source>g h</source><seg-source>${mark(1, 'g')} ${mark(2, 'h')}</seg-source></trans-unit>
</body></file></xliff>`,
    [
      [2, 'a <x id="1"/>', '<x id="1"/> x'],
      [3, 'b'],
      [5, 'd', 'y', 'locked'],
      [6, 'e', 'z'],
      [7, 'f'],
      [8, 'g'],
      [8, 'h'],
    ],
  ],
  'xliff 2': [
    'xliff',
    `<xliff version="2.0" srcLang="en"><file><unit>
<segment><source>a</source><target>x</target></segment>
<segment state="initial"><source>b</source><target>b</target></segment>
</unit></file></xliff>`,
    [
      [2, 'a', 'x'],
      [3, 'b'],
    ],
  ],
};

describe.each(Object.entries(SAMPLES))('%s', (_, [format, text, expected]) => {
  test('segments are plain data, with their lines and the translations that the file holds', async () => {
    const document = await extract(format, text);
    expect(rows(document)).toEqual(expected);
    expect(JSON.parse(JSON.stringify(document.segments))).toEqual(document.segments);
    expect(rows(await extract(format, text, { from: '', to: '' }))).toEqual(expected);
  });

  test('merging nothing gives the same bytes', async () => {
    expect(Buffer.from((await extract(format, text)).merge([])).toString()).toBe(text);
  });

  test('whichever segments are given translations, those are read back and no other changes', async () => {
    const document = await extract(format, text);
    const isBilingual = format === 'po' || format === 'xliff';
    const translated = ({ segments }) =>
      segments.map(({ source, target = [] }) => writeInlines(isBilingual ? target : source).trim());
    const before = translated(document);
    const property = fc.asyncProperty(
      fc.subarray([...before.keys()]),
      fc.option(fc.constant(0.5), { nil: undefined }),
      async (chosen, confidence) => {
        const translations = document.segments.map(({ source }, at) => {
          const [indent] = /^\s*/.exec(writeInlines(source));
          return chosen.includes(at) ? { inlines: [`${indent}new ${at}`], confidence } : undefined;
        });
        expect(translated(await extract(format, document.merge(translations)))).toEqual(
          before.map((old, at) => (chosen.includes(at) && !document.segments[at].locked ? `new ${at}` : old)),
        );
      },
    );
    await fc.assert(property, { numRuns: 30 });
  });
});
