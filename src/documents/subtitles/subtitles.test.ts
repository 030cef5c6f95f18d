import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { extract, mergedWith, translated } from '../../../test/support/documents.ts';
import { writeInlines } from '../../text/frame/inline.ts';
import { pairByTime } from './by-time.ts';

const clock = (seconds) => `00:00:${String(seconds).padStart(2, '0')},000`;
/** A number among the texts is a pause of so many seconds. */
function srt(...texts) {
  let now = 0;
  const cues = texts.flatMap((text) => {
    now += typeof text === 'number' ? text : 1;
    return typeof text === 'number' ? [] : `${clock(now - 1)} --> ${clock(now)}\n${text}\n`;
  });
  return cues.map((cue, at) => `${at + 1}\n${cue}`).join('\n');
}
const textsOf = (file) =>
  file
    .trim()
    .split(/\n\n/)
    .map((cue) => cue.split('\n').slice(2).join('\n'));
const sourcesOf = async (...texts) =>
  (await extract('srt', srt(...texts))).segments.map(({ source }) => writeInlines(source));
async function sharing(texts, ...inlines) {
  const document = await extract('srt', srt(...texts));
  const codes = document.segments[0].source.filter((inline) => typeof inline !== 'string');
  const merged = document.merge([{ inlines: inlines.map((inline) => codes[inline] ?? inline) }]);
  return textsOf(Buffer.from(merged).toString());
}

describe('sentences', () => {
  test.each([
    [
      ['We left the', 'house early.', 'Why?'],
      ['We left the house early.', 'Why?'],
    ],
    [
      ['We left the', 9, 'house early.'],
      ['We left the', 'house early.'],
    ],
    [['We saw', 'Anna there.'], ['We saw Anna there.']],
    [
      ['Chapter one', 'The sun and the moon.'],
      ['Chapter one', 'The sun and the moon.'],
    ],
    [
      ['NO ENTRY', 'Anna came.'],
      ['NO ENTRY', 'Anna came.'],
    ],
    [
      ['- Why?\n- Because we', 'left early.\nSo?'],
      ['Why?', 'Because we left early.', 'So?'],
    ],
    [
      ['If you...', '...want it.', 'But...', 'No.'],
      ['If you want it.', 'But...', 'No.'],
    ],
    [
      ['<i>we left</i>\n<i>the house</i>', '<i>early</i>', 'and so'],
      ['we left the house early', 'and so'],
    ],
    [
      ['♪ we left ♪', '♪ the house ♪'],
      ['we left', 'the house'],
    ],
    [['ANNA: We left\nMAN 2 (on radio): at 5:30.'], ['We left', 'at 5:30.']],
    [['Go.\\NWe left\\Nearly.'], ['Go.', 'We left early.']],
    [['家を', '出た。'], ['家を出た。']],
    [
      ['家を出た', 'そうか', '行こう'],
      ['家を出た', 'そうか', '行こう'],
    ],
    [['<b>We</b> left <b>early</b>'], ['<b>We</b> left <b>early</b>']],
  ])('%j', async (texts, expected) => expect(await sourcesOf(...texts)).toEqual(expected));

  test('captions without punctuation are cut somewhere', async () => {
    expect(await sourcesOf(...Array(13).fill('a'))).toEqual(['a a a a a a', 'a a a a a a', 'a']);
  });
});

describe('sharing', () => {
  test.each([
    [['aa bb', 'cc dd ee ff'], ['one two six ten red big'], ['one two', 'six ten red big']],
    [['aa bb cc,', 'dd ee ff'], ['one two, six ten red big'], ['one two,', 'six ten red big']],
    [['JO: aa...', '...bb\ncc'], ['one two six'], ['JO: one...', '...two\nsix']],
    [['<i>aa</i>\n<i>bb</i>', '<i>cc</i>'], ['one'], ['<i>one</i>', '<i>one</i>']],
    [
      ['aa <b>bb</b>', 'cc dd'],
      ['one ', 0, 'two six', 1, ' ten'],
      ['one <b>two</b>', '<b>six</b> ten'],
    ],
    [['aa bb', 'cc dd'], ['赤い車を昨日買った。'], ['赤い車を', '昨日買った。']],
    [['aaaaaaaa', 'b'], ['tu viens ?'], ['tu', 'viens ?']],
    [['aa'], ['<i>{\\an8}\\N\n\n1 --> 2'], ['＜i>｛\\an8}＼N 1 → 2']],
  ])('%j', async (texts, inlines, expected) => expect(await sharing(texts, ...inlines)).toEqual(expected));

  test('untouched segments give the same bytes, and a translation leaves each cue its times and some words', async () => {
    const line = fc.constantFrom(
      'we left',
      'Early.',
      '- Why?',
      'JO: and so',
      '<i>far away</i>',
      'a <b>red</b> car,',
      '{\\an8}up',
      'if...',
      '...not',
      '♪ la ♪',
    );
    const cues = fc.array(fc.array(line, { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 6 });
    await fc.assert(
      fc.asyncProperty(cues, fc.constantFrom('z', 'z z, z', 'z\n\nz', '語'), async (lines, said) => {
        const file = srt(...lines.map((cue) => cue.join('\n')));
        const document = await extract('srt', file);
        expect(mergedWith(document, (word) => word)).toBe(file);
        const written = mergedWith(document, () => said);
        expect(written.match(/^\d.*/gm)).toEqual(file.match(/^\d.*/gm));
        expect(written.match(/JO:|♪|^- /gm)).toEqual(file.match(/JO:|♪|^- /gm));
        expect(textsOf(written)).toHaveLength(lines.length);
        for (const text of textsOf(written)) {
          expect(text).toMatch(/z|語/);
          expect(text.match(/<[bi]>/g)?.length).toBe(text.match(/<\/[bi]>/g)?.length);
        }
      }),
    );
  });
});

test.each(['\n', '\r\n', '\r\r\n'])('SubRip with %j', async (end) => {
  const file = (...texts) => `\ufeff${srt(...texts)}`.replaceAll('\n', end);
  expect(await translated('srt', file('{\\an8}<i>aa bb\ncc dd</i>', '- a b?\n-I see'))).toBe(
    file('{\\an8}<i>DD CC\nBB AA</i>', '- B A?\n-SEE I'),
  );
});

test('WebVTT keeps notes, names, voices and the order of times', async () => {
  const file = (a, b) =>
    `WEBVTT a b\n\nNOTE a b\n\nan id\n00:01.000 --> 00:02.000 line:0\n${a}\n\nNOTE c d\n\n00:03.000 --> 00:04.000\n${b}`;
  expect(
    await translated('vtt', file('<v Jo Ann>a &amp; <c.red>b</c>', 'a <00:03.200>b c <00:03.400>d')),
  ).toBe(file('<v Jo Ann><c.red>B</c> &amp; A', 'A <00:03.200>C B <00:03.400>D'));
});

test.each(['<rt>x</ruby>', '<rt>x</rt></ruby>', '<rt.small>x</rt></ruby>'])(
  'a reading %s is no word',
  async (end) => {
    const file = (text) => `WEBVTT\n\n00:01.000 --> 00:02.000\n${text}\n`;
    expect(await translated('vtt', file(`<ruby>a${end} b`))).toBe(file(`B <ruby>A${end}`));
  },
);

test('a translation is paired by its times, though its sentences end elsewhere', async () => {
  const [sources, targets] = await Promise.all(
    [srt('A.', 'B b', 'b.', 'C.'), srt('X.', 'Y.', 'Y.', 'Z.')].map((file) => extract('srt', file)),
  );
  expect(pairByTime(sources.segments, targets.segments).map(({ target }) => writeInlines(target))).toEqual([
    'X.',
    'Y. Y.',
    'Z.',
  ]);
});

test('other text is refused', async () => {
  await expect(extract('srt', 'a b')).rejects.toThrow('no line of times');
  await expect(extract('vtt', 'a b')).rejects.toThrow('WEBVTT');
});
