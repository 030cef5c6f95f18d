import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { loadTokenizer } from './tokenizer.ts';

const load = (language, more = {}) => loadTokenizer({ language, pretokenized: false, case: 'keep', ...more });
const texts = (tokens) => tokens.map(({ text }) => text);

it.each([
  ['en', `"I can't," said Tom's mum.`, `“ I ca n't , ” said Tom 's mum .`],
  ['en', 'She shouldn’t’ve, O’Brien', "She should n't 've , O'Brien"],
  ['en', "the boys' 'new' toys", "the boys ' ‘ new ' toys"],
  ['en', "Mr. J. Smith left the U.S.'s No. 1 firm, etc.", "Mr. J. Smith left the U.S. 's No. 1 firm , etc ."],
  ['en', 'No. So am I. Go.', 'No . So am I . Go .'],
  ['en', '$1,234.50 (-5%) at 10:30...', '$ 1,234.50 ( -5 % ) at 10:30 ...'],
  ['en', 'well-known - AT&T', 'well - known – AT&T'],
  [
    'en',
    "(https://a.org/it's_(b)?x=1&y=2), a.b+c@d-e.org.",
    "( https://a.org/it's_(b)?x=1&y=2 ) , a.b+c@d-e.org .",
  ],
  ['en', 'a\rb\u2028c\0d\u00a0e', 'a b c d e'],
  ['en', '\ufeffﬁne co\u00adop ＡＢ１ 25℃ 10² 1½ Java™', 'fine coop AB1 25 °C 10 ² 1 ½ Java ™'],
  ['en', '<s> ||| __proto__', '<s> | | | _ _ proto _ _'],
  ['it', "Dell’acqua all'O'Brien, sig. Rossi", "Dell' acqua all' O'Brien , sig. Rossi"],
  ['fr', "Qu'il l'aime aujourd'hui", "Qu' il l' aime aujourd'hui"],
  ['ca', "L'il·lusió de veure'l", "L' il·lusió de veure 'l"],
  ['tr', "Ankara'da", "Ankara 'da"],
  ['de', '„Ja“, z.B. so', '“ Ja ” , z.B. so'],
  ['quc', "k'iche’ib Hawaiʻi", "k'iche'ib Hawaiʻi"],
  ['vi', 'Vie\u0323\u0302t', 'Việt'],
  ['hi', 'मैं हिन्दी बोलता हूँ।', 'मैं हिन्दी बोलता हूँ ।'],
  ['fa', 'می\u200cخواهم؟', 'می\u200cخواهم ؟'],
  ['he', '\u200fצה"ל.', 'צה"ל .'],
  ['ko', '한국어다.'.normalize('NFD'), '한국어다 .'],
  ['xx', 'hi👩🏽\u200d🚀🇯🇵🇮🇹❤️', 'hi 👩🏽\u200d🚀 🇯🇵 🇮🇹 ❤️'],
  ['th', 'ฉันดื่มน้ำ', 'ฉัน ดื่ม น้ำ'],
  ['ar', 'و٢ بـ10 1990م', 'و 2 ب 10 1990 م'],
  ['ar', 'أَنَا إلى آخـــره، ٣٥؟', 'انا الى اخره ، 35 ؟'],
  ['jpn', 'Tomは３．５ｋｍ走った。ｶﾞｽ？', 'Tom は 3.5km 走っ た 。 ガス ?'],
  ['zh-Hant', '他看著我們的著名學校2019，2020', '他 看着 我们 的 著名 学校 2019 , 2020'],
  ['zh', '他说："好"。', '他 说 : “ 好 ” 。'],
])('tokenises %s %j', async (language, line, expected) => {
  expect(texts((await load(language))(line))).toEqual(expected.split(' '));
});

it('lowers case as the language does', async () => {
  expect(texts((await load('tr', { case: 'lower' }))('IŞIK İyi'))).toEqual(['ışık', 'iyi']);
});

it('leaves pretokenised text alone', async () => {
  const tokenize = await load('ja', { pretokenized: true, case: 'lower' });
  expect(texts(tokenize(' Ａ.\tb\u3000C  "x" '))).toEqual(['Ａ.', 'b\u3000C', '"x"']);
});

describe.each(['en', 'it', 'ar', 'ja', 'zh', 'th'])('%s', (language) => {
  const awkward = [
    ...`aZé1 .,'"’-@/…ﬁ℃½ﷺ㈱ｶﾞ猫が們𠮷😀أـًกำ\u0301\u200d\u00ad\r`,
    "n't",
    'Mr',
    'www.',
    '\ud800',
  ];
  const unit = fc.oneof(fc.constantFrom(...awkward), fc.string({ unit: 'binary', maxLength: 1 }));

  it('covers every visible character once, in order', async () => {
    const tokenize = await load(language);
    fc.assert(
      fc.property(fc.string({ unit, maxLength: 30, size: 'max' }), (line) => {
        let done = 0;
        let skipped = '';
        for (const { text, start, end } of tokenize(line)) {
          expect(text).toMatch(/^[^\s\p{Cc}]+$/u);
          expect(start).toBeGreaterThanOrEqual(done);
          expect(end).toBeGreaterThan(start);
          skipped += line.slice(done, start);
          done = end;
        }
        expect(done).toBeLessThanOrEqual(line.length);
        expect(skipped + line.slice(done)).toMatch(/^[\p{Z}\p{Cc}\p{Cf}]*$/u);
      }),
      { numRuns: 500 },
    );
  });
});

it.each(['a', 'a.', 'a@', '\u0301\u0316', 'http://a', 'ก'])('reads a very long run of %j', async (unit) => {
  const line = unit.repeat(200_000 / unit.length);
  const tokens = (await load('en'))(line);
  expect(tokens.reduce((total, { start, end }) => total + end - start, 0)).toBe(line.length);
});
