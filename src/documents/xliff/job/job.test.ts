import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { extract, OPTIONS, translated } from '../../../../test/support/documents.ts';
import { fakeTranslator } from '../../../../test/support/fake-translator.ts';
import { plan, translateAll } from '../../../batch/translate-document.ts';
import { asJob, mergeJob, readJob } from './index.ts';

async function jobOf(format, text, fake = undefined) {
  const { messages, merge } = plan(asJob(await extract(format, text), { ...OPTIONS, format }), OPTIONS);
  return Buffer.from(merge(translateAll(messages, fakeTranslator(fake)))).toString();
}
const merging = (format, text, job) =>
  mergeJob(Buffer.from(text), format, readJob(Buffer.from(job), 'job'), { name: 'f' });
const merged = async (...args) => Buffer.from((await merging(...args)).bytes).toString();
const withTarget = (job, content, state = 'translated') =>
  job.replace(/<target state.*?<\/target>/s, () => `<target state="${state}">${content}</target>`);

const SAMPLES = {
  markdown: '# a *b*\n\nc [d](u "e f") `g` and some words that are\r\nwrapped **h** **i**\n',
  html: '<p>\n  a <b>b <i>c</i></b>\n  d<br>e &amp; <img alt="f g"></p>',
  usfm: '\\id MRK\n\\v 1 a \\w b|x\\w* \\w c|y\\w*\\f + \\ft d e\\f*\n\\q1 f g',
  srt: '1\r\n00:01,000 --> 00:02,000\r\na <i>b</i>\r\n\r\n2\r\n00:02,000 --> 00:03,000\r\nc d.\r\n',
  po: '#, c-format\nmsgid " a %s b\\a\\n"\nmsgstr ""\n\nmsgid "%s: %d"\nmsgstr ""\n\nmsgid "c"\nmsgstr "kept"\n',
  json: '{"a": "b {{c}} d ", "n_one": "e f", "n_other": "g h", "url": "https://x.org"}',
  paragraphs: 'aa bb\r\ncc dd\r\n\r\n  e f\r\n',
};

const mark = (mid, content) => `<mrk mtype="seg" mid="${mid}">${content}</mrk>`;
/** What CAT tools do to a file. */
const TOOLS = {
  'leaves it': (job) => job,
  'saves it as Windows does': (job) => Buffer.from(`\ufeff${job.replaceAll('\n', '\r\n')}`, 'utf16le'),
  'prefixes its names': (job) => job.replace(/<(\/?)(?=[a-z])/g, '<$1x:').replace('xmlns=', 'xmlns:x='),
  'drops what it does not know': (job) =>
    job.replace(
      / (?:build-num|datatype|resname|equiv-text|xml:space)="[^"]*"|<(header|alt-trans)\b.*?<\/\1>/gs,
      '',
    ),
  'renumbers its tags': (job) => job.replace(/(?<=<[gx] id=")/g, '7'),
  'segments it': (job) =>
    job.replace(
      /<source>(.*?)<\/source>(\s*<target[^>]*>)(.*?)(?=<\/target>)/gs,
      (_, source, tag, target) =>
        `<source>${source}</source><seg-source>${mark(1, source)}</seg-source>${tag}${mark(1, `<mrk mtype="x-sdl-deleted">old</mrk>${target}`)}`,
    ),
  'writes pairs as two tags': (job) => {
    const open = [];
    return job.replace(/<g id="(\d+)">|<\/g>|<x (id="\d+")[^>]*>/g, (_, id, lone) =>
      lone
        ? `<ph ${lone}>{}</ph>`
        : id
          ? `<bpt id="${open[open.push(id) - 1]}" rid="r${id}">{</bpt>`
          : `<ept id="e" rid="r${open.pop()}">}</ept>`,
    );
  },
};

describe.each(Object.entries(SAMPLES))('%s', (format, text) => {
  test.each(Object.entries(TOOLS))('gives what translating does, if a tool %s', async (_, tool) => {
    expect(await merged(format, text, tool(await jobOf(format, text)))).toBe(await translated(format, text));
  });

  test('is refused with the job of another file', async () => {
    const job = await jobOf(format, text.replace(/(?<![\w\\<])b\b|bb/, 'z'));
    await expect(merging(format, text, job)).rejects.toThrow('job was made from another file (f)');
    await expect(merging(format, text, job.replace('build-num', 'lost'))).rejects.toThrow(
      /line \d+: .*another file/,
    );
  });
});

describe("a reviewer's target", () => {
  const page = '<p>a <b>b</b><br>c<br>d</p>';
  const [first, second] = ['<x id="2"/>', '<x id="3"/>'];
  const reviewed = async (...args) => merged('html', page, withTarget(await jobOf('html', page), ...args));

  test('is text, whatever it holds', async () => {
    expect(await reviewed(`<g id="1"><![CDATA[<i>]]></g> &amp;lt;${first}y${second}z`)).toBe(
      '<p><b>&lt;i></b> &amp;lt;<br>y<br>z</p>',
    );
  });

  test.each([
    [`x${first}${second}`, 'lacks tag 1'],
    [`<g id="1"/>${first}${first}${second}`, 'has tag 2 twice'],
    [`<g id="1"/>${first}${second}<x id="9"/>`, 'has tag 9, which its source lacks'],
    [`<g id="1"/>${second}${first}`, 'has tag 3 before a tag that it must follow'],
    [`<ex id="1"/><bx id="1"/>${first}${second}`, 'ends tag 1 in the wrong place'],
  ])('%s is refused', (target, fault) =>
    expect(reviewed(target)).rejects.toThrow(`job, line 6: the target of unit 1 ${fault}`),
  );

  test.each([[' '], ['wrong', 'x-rejected']])('%j leaves the source', async (...args) => {
    expect(await reviewed(...args)).toBe(page);
  });

  test('that lacks one of its sentences keeps the source of that, and is reported', async () => {
    const job = withTarget(await jobOf('html', 'A. B.'), `${mark(1, 'X.')} ${mark(2, '')}`).replace(
      '</source>',
      `$&<seg-source>${mark(1, 'A.')} ${mark(2, 'B.')}</seg-source>`,
    );
    const { bytes, untranslated } = await merging('html', 'A. B.', job);
    expect([Buffer.from(bytes).toString(), untranslated.length]).toEqual(['X. B.', 1]);
  });

  test('may have been indented, or have become XLIFF 2', async () => {
    const text = 'a *b* c';
    const indented = (await jobOf('markdown', text)).replace(/<g /g, '\n    $&');
    expect(await merged('markdown', text, indented)).toBe('C *B* A');
    const two = `<xliff version="2.0" srcLang="en" trgLang="it"><file><unit id="1"><segment><source>a <pc id="p">b</pc></source><target order="3"><pc id="p">Y</pc> X</target></segment>
      <ignorable><source> </source></ignorable><segment><source>c</source><target order="1">Z</target></segment></unit></file></xliff>`;
    expect(await merged('markdown', text, two)).toBe('Z *Y* X');
  });

  test('is fuzzy in a catalogue until it is approved', async () => {
    const text = '#, fuzzy, c-format\nmsgid "OK"\nmsgstr ""\n';
    const job = await jobOf('po', text);
    expect(await merged('po', text, withTarget(job, 'OK', 'needs-review-l10n'))).toContain(
      '#, fuzzy, c-format\nmsgid "OK"\nmsgstr "OK"',
    );
    expect(await merged('po', text, withTarget(job, 'OK', 'final'))).toContain(
      '\n#, c-format\nmsgid "OK"\nmsgstr "OK"',
    );
  });
});

test.each([
  [
    'qt',
    '<TS><context><message><source>a</source><translation type="unfinished"/></message></context></TS>',
    '<translation>x<',
  ],
  ['xcstrings', '{"sourceLanguage": "en", "strings": {"a": {}}}', '"translated"'],
])('an approved target is finished in %s', async (format, text, finished) => {
  const job = await jobOf(format, text);
  expect(await merged(format, text, withTarget(job, 'x'))).toContain(finished);
  expect(await merged(format, text, withTarget(job, 'x', 'needs-review-l10n'))).not.toContain(finished);
});

test('any text comes back from a job as it went', async () => {
  const text = fc
    .array(fc.constantFrom(...'a <&"\'\t\n\x01\x1b\u00a0\u2028😀', ']]>', '&lt;'), { maxLength: 8 })
    .map((parts) => `x${parts.join('')}x`);
  await fc.assert(
    fc.asyncProperty(text, text, async (source, target) => {
      // A control character is a tag, and so must be in both.
      const isControl = (sign) => '\x01\x1b'.includes(sign);
      const said = [...[...target].filter((sign) => !isControl(sign)), ...[...source].filter(isControl)].join(
        '',
      );
      const file = JSON.stringify({ key: source });
      const document = await extract('json', file);
      const job = asJob(document, { ...OPTIONS, format: 'json' }).merge([{ inlines: [said] }]);
      expect(await merged('json', file, job)).toBe(
        Buffer.from(document.merge([{ inlines: [said] }])).toString(),
      );
    }),
  );
});
