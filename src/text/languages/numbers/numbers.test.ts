import { describe, expect, it } from 'vitest';
import { loadTokenizer } from '../../tokens/tokenizer.ts';

const CASES = {
  en: {
    rewritten: {
      'Twenty-five or twenty five': '25 or 25',
      'a hundred and six cats and two dogs': '106 cats and 2 dogs',
      'fifteen hundred': '1500',
      'two million three hundred thousand and one': '2300001',
      'a two-year-old, zero': 'a 2 - year - old , 0',
      'ten seconds': '10 seconds',
    },
    kept: 'this one|nineteen eighty four|five thirty|twenty-first|two hundred and third|three point five|half a million|a few hundred|2 million|fifty-fifty|twenty one-dollar bills|between one hundred and five thousand|two and a half million|one million two million|constructor',
  },
  it: {
    rewritten: {
      'Venticinque, ventitré, ventuno': '25 , 23 , 21',
      'centottanta, centootto, centouno': '180 , 108 , 101',
      'millenovecentottantaquattro, duemilacento': '1984 , 2100',
      "trent'anni": '30 anni',
      'due milioni trecentomila': '2300000',
      'un milione': '1000000',
      'Sei qui da sei anni': 'Sei qui da 6 anni',
      'dieci per cento': '10 per cento',
    },
    kept: 'una casa|sei stanco|sei un milione|i venti forti|grazie mille|Trento|il Novecento|Otto|un milione e mezzo|tre virgola cinque|alle venti tre|duemila e cinque|milioni',
  },
  ar: {
    rewritten: {
      'خمسة وعشرين دولارا': '25 دولارا',
      'بسبعة عشر': 'ب 17',
      'ثلاثة آلاف وخمسمائة وأربعة وستون': '3564',
      'ألف ومئتان': '1200',
      'مائة ألف وستة': '100006',
      'أحد عشر ألفا': '11000',
    },
    kept: 'يوم الاثنين|وخمسة|لا أحد|ست ساعات|بين خمسة وعشرين|ثلاثة وأربعة|نصف مليون|5 آلاف|في المائة|بالمائة',
  },
  ja: {
    rewritten: {
      二十五人と百三冊: '25 人 と 103 冊',
      三百万円: '3000000 円',
      一億二千万: '120000000',
      第二十三回: '第 23 回',
      二千五円: '2005 円',
      一九八五年: '1985 年',
      二〇二一年: '2021 年',
    },
    kept: '一緒に|十分です|一人|万一|九州|第三章|二三日|二、三日|数百人|十数人|三分の二|3万人|何千人',
  },
  zh: {
    rewritten: {
      二十五个苹果和一百零三本书: '25 个 苹果 和 103 本书',
      兩千三百四十五元: '2345 元',
      一九八五年三月二十一日: '1985 年 3 月 21 日',
      三万五千人: '35000 人',
      一亿零五万零二十: '100050020',
      两千五: '2500',
      十分钟: '10 分钟',
    },
    kept: '一起|十分好|一个|一点|万一|千万别|三明治|星期五|第二十三章|三四天|三十多岁|十几万|一亿五千|三分之二|三点一四|3万人|乱七八糟|百分之五十|二十 五',
  },
};

describe.each(Object.entries(CASES))('%s', async (language, { rewritten, kept }) => {
  const settings = { language, pretokenized: false, case: 'keep' };
  const words = await loadTokenizer(settings);
  const digits = await loadTokenizer({ ...settings, numbers: 'digits' });

  it.each(Object.entries(rewritten))('rewrites %s', (line, tokens) => {
    expect(digits(line).map(({ text }) => text)).toEqual(tokens.split(' '));
  });

  it.each(kept.split('|'))('keeps %s', (line) => expect(digits(line)).toEqual(words(line)));
});
