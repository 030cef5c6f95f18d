import { expect, it } from 'vitest';
import { notationOf } from '../../../text/frame/notation.ts';
import { loadTokenizer } from '../../../text/tokens/tokenizer.ts';
import { Quantities } from './quantities.ts';

/** By source and target language: a line, and its tokens with what is rewritten in brackets. */
const LINES = {
  'ja en': {
    '5000～1万円': '[5,000–10,000] 円',
    '1万2000～1万5000円': '[12,000–15,000] 円',
    '1万2000、1万5000円': '[12,000] 、 [15,000] 円',
    '1980～2980万円': '[19.8–29.8 million] 円',
    '1万5～6千円': '[15,000–16,000] 円',
    '3から5万円': '[30,000–50,000] 円',
    '3から5万に増えた': '[30,000] から [50,000] に 増え た',
    '1から100万まで': '1 から [1 million] まで',
    '4月1日から5日まで': '[April 1–5]',
    '3分の2が': '[2/3] が',
    五月三日に: '[May 3] に',
    二〇二四年十二月三十一日: '[December 31, 2024]',
    三十六・五度: '[36.5] 度',
    十分の一: '[1/10]',
    '10分の休み': '10 分の 休み',
    '3割5分': '[35%]',
    '2、3割': '[20–30%]',
    '8割る2': '8 割る 2',
    '7時5分に': '[7:05] に',
    三時半: '[3:30]',
    '2時間半': '[2.5] 時間',
    '20年半ば': '20 年 半ば',
    '2、3万円': '[20,000–30,000] 円',
    '1万2,000円': '[12,000] 円',
    '1万5円': '[10,005] 円',
    '-5～3万円': '[-50,000–30,000] 円',
    '-5～-3万円': '[-50,000] ~ [-30,000] 円',
    '3万5万': '3 万 5 万',
    '2025万博': '2025 万博',
    令和5年3月1日に: '[March 1, 2023] に',
    平成元年4月: '[April 1989]',
    同社は平成二十三年に: '同社 は [2011] 年 に',
    令和5年度: '[2023] 年度',
    '康和2年（1100年）に': '[1100] 年 に',
    '1893年(明治26年)に': '[1893] 年 に',
    '元禄3年（1691年）': '[1690] 年 ( 1691 年 )',
    昭和30年代: '昭和 30 年代',
    '平成10年～15年': '平成 10 年 ~ 15 年',
    '平成10年～平成15年': '[1998] 年 ~ [2003] 年',
    合計3年: '合計 3 年',
    '3月末に': '[March] 末 に',
    '１－３月': '[January–March]',
    '2020 年 3 月 5 日に': '[March 5, 2020] に',
    '3月5日～7日': '[March 5–7]',
    '3月5日～4月2日': '[March 5] ~ [April 2]',
    '3対1、5月に': '3 対 1 、 [May] に',
    第2月曜日: '第 2 月曜日',
    '2020-5月': '[May 2020]',
  },
  'zh en': {
    有5万元: '有 [50,000] 元',
    有3亿美元: '有 [300 million] 美元',
    '3万多人': '[30,000] 多 人',
    '3万亿美元': '[3 trillion] 美元',
    '3到5万人': '[30,000–50,000] 人',
    '2万5': '[25,000]',
    '100兆': '100 兆',
    '3千米': '3 千米',
    '2020万圣节': '2020 万圣节',
    民國112年5月3日: '[May 3, 2023]',
    三分之一的: '[1/3] 的',
    百分之三点五: '[3.5%]',
    三十六点五度: '[36.5] 度',
    三成: '[30%]',
    一成不变: '一成不变',
    '3点半': '[3:30]',
    两点一刻: '[2:15]',
    这一点十分重要: '这 一点 十分 重要',
    两个半小时: '[2.5] 个 小时',
    '3月份': '[March]',
    '3月底': '[March] 底',
    '3月5号': '[March 5]',
    '3至5月': '[March–May]',
  },
  'ko en': {
    '1억 2000만 명': '[120 million] 명',
    '1천5백만원': '[15 million] 원',
    '3조 5000억 원': '[3.5 trillion] 원',
    '민법 750조 2항': '민법 750조 2항',
    '5만큼': '5만큼',
    '3월에': '[March] 에',
  },
  'en ja': {
    '3 to 5 million': '[300万] to [500万]',
    '$3-$5 million': '$ [300万] - $ [500万]',
    'from 1 to 100 million': 'from 1 to [1億]',
    'in 2019 to 3000 million': 'in 2019 to [30億]',
    'Q1 - 5 million': 'Q1 – [500万]',
    'won 3-1 March 2020': 'won 3-1 March 2020',
  },
  'en de': {
    '$2.4bn, £300k and 5m of rope': '$ [2,4 Milliarden] , £ [300.000] and 5m of rope',
    'on May 5 or the 31st of December': 'on [5. Mai] or the [31. Dezember]',
    'on 5 May 12 came': 'on [5. Mai] 12 came',
    'In March 20 left, and 5 may go': 'In March 20 left , and 5 may go',
    'Sections 4.2 and 4.3': 'Sections 4.2 and 4.3',
    'Version 2.10 is less than 2.5 times as fast': 'Version 2.10 is less than [2,5] times as fast',
    '.5 ml': '[0,5] ml',
  },
  'it en': {
    '2 mln e 1,5 mld': '[2 million] e [1.5 billion]',
    'dal 3 al 5 maggio 2021': 'dal [May 3–5, 2021]',
    'il 1° maggio': 'il [May 1]',
    '3 maggiori': '3 maggiori',
  },
  'de en': {
    '5 Mrd Euro': '[5 billion] Euro',
    '3 bis 5 Millionen': '3 bis [5 million]',
    '2 bis 3 Tausend': '[2,000] bis [3,000]',
    '3.–5. Mai 2020': '[May 3–5, 2020]',
  },
};

it.each(Object.entries(LINES))('keeps the values of dates and scaled numbers: %s', async (pair, lines) => {
  const [from, to] = pair.split(' ');
  const tokenize = await loadTokenizer({ language: from });
  const notation = { source: notationOf(from), target: notationOf(to) };
  const quantities = new Quantities({ from, to, notation, readNumbers: (tokens) => tokens });
  const read = (line) =>
    quantities
      .read(tokenize(line), line)
      .map(({ text, spelling }) => (spelling ? `[${spelling}]` : text))
      .join(' ');
  expect(Object.fromEntries(Object.keys(lines).map((line) => [line, read(line)]))).toEqual(lines);
});
