import { describe, expect, it } from 'vitest';
import { TOKENIZERS, unspacedTokenizer } from './tokenizers.ts';

describe('tokenisers', () => {
  // The tokens are those that sacreBLEU 2.6.0 gives.
  it.each([
    ['13a', ".5 a.b 1,5 3-4 a-b it's 5.", ". 5 a . b 1,5 3 - 4 a-b it's 5 ."],
    ['13a', '&quot;a&amp;lt; &amp;quot; <skipped> a-\nb-\n', '" a < & quot ; ab-'],
    ['none', 'a\u001cb\u0085c\ufeffd\u00a0e', 'a b c\ufeffd e'],
    ['intl', '\u201ca-b\u201d \u20ac5 1.5 5. ', '\u201c a - b \u201d \u20ac 5 1.5 5.'],
    ['zh', ' .5\u201c\u4e2d\u6587\u201d\ud840\udc00a 5.', '.5 \u201c \u4e2d \u6587 \u201d \ud840\udc00a 5.'],
    ['char', 'a \ud83d\ude00b', 'a \ud83d\ude00 b'],
  ])('%s splits %j', async (name, line, tokens) => {
    expect((await TOKENIZERS[name]())(line)).toEqual(tokens.split(' '));
  });

  it('splits Japanese into words', async () => {
    expect((await TOKENIZERS['ja-mecab']())('私は 学生です。')).toEqual(['私', 'は', '学生', 'です', '。']);
  });

  it.each([
    ['我是学生。', 'zh'],
    ['私は学生です。', 'ja-mecab'],
    ['私 は 学生 で す 。', undefined],
    ['请用 Microsoft PowerPoint 打开这个文件', 'zh'],
    ['ฉันชอบกินข้าวผัด แต่เขาชอบก๋วยเตี๋ยว', 'char'],
    ['ฉัน ชอบ กิน ข้าว ผัด', undefined],
    ['ខ្ញុំចូលចិត្តអានសៀវភៅ', 'char'],
    ['ຂ້ອຍມັກອ່ານປຶ້ມ', 'char'],
    ['ကျွန်တော် စာအုပ် ဖတ်ရတာ ကြိုက်တယ်', 'char'],
    ['나는 학생입니다.', undefined],
    ['Kyoto (京都) is old.', undefined],
    ['', undefined],
  ])('for %j chooses %s', (line, name) => expect(unspacedTokenizer([line])).toBe(name));
});
