/** Chinese numerals. The segmenter may cut inside a number, and often leaves its measure word attached. */
import type { TokenStep } from '../../tokens/steps/step.ts';
import type { Token } from '../../tokens/token.ts';
import { digitByDigit, DIGITS, valueOfNumerals, withLastUnit } from './han-numerals.ts';

const NUMERAL = '[零〇一二两三四五六七八九十百千万亿]';
const RUN = new RegExp(`${NUMERAL}+`, 'y');
/** Speech drops units, as in 一亿五. After 十, 两 is a weight. 百 and 千 need their digit. */
const UNCLEAR = new RegExp(
  `[百千万亿][两${DIGITS.slice(1)}](?:$|[万亿])|亿[^万零]+$|十两|两十|零$|^零|(?<![两${DIGITS.slice(1)}])[百千]`,
);
export const MEASURE = new RegExp(
  '^(?:[个年月日号天周岁点时分秒次遍倍度只本张条件种位名人块元角毛杯瓶碗辆台支把片份页层楼间座棵颗匹头双套场节门首句封家米吨磅斤]|' +
    '个月|个人|月份|年级|年代|世纪|星期|小时|分钟|秒钟|点钟|点半|[美日欧]元|英[镑里尺寸]|公[里斤]|厘米|本书|件事)$',
);
/** After these, a numeral is an ordinal, a weekday, or part of an estimate, a fraction or another number. */
const BOUND_BY_PREVIOUS = new RegExp(String.raw`[第初周期拜几数之\d]|${NUMERAL}`);
const BOUND_BY_NEXT = new RegExp(
  `^(?:[几多余\\d]|${NUMERAL}|来[万亿]|分之|点(?!${NUMERAL}+[分刻])${NUMERAL}|[到至或]${NUMERAL}+[百千万亿])`,
);
const IDIOM = /^(?:十分(?!钟)|四周)/;
const LOOK_AHEAD = 8;

/** Nothing, unless the numerals can only be that number. */
function toDigits(run: string, previous: string, after: string): string | undefined {
  const numerals = withLastUnit(run.replaceAll('〇', '零'));
  if (numerals === '一' || IDIOM.test(run + after)) return undefined;
  if (BOUND_BY_PREVIOUS.test(previous) || BOUND_BY_NEXT.test(after)) return undefined;
  // After 点 come either minutes or decimals.
  if (previous === '点' && !after.startsWith('分')) return undefined;
  if (numerals === '零' || (after.startsWith('年') && /^[一二][零一二三四五六七八九]{3}$/.test(numerals)))
    return digitByDigit(numerals);
  const value = UNCLEAR.test(numerals) ? NaN : valueOfNumerals(numerals.replaceAll('两', '二'));
  return Number.isSafeInteger(value) ? String(value) : undefined;
}

export const chineseNumbers: TokenStep = (tokens, text) => {
  const read: Token[] = [];
  let runEnd = 0;
  for (let at = 0; at < tokens.length; at++) {
    const { start } = tokens[at];
    RUN.lastIndex = start;
    const run = start < runEnd ? undefined : RUN.exec(text)?.[0];
    if (run) {
      runEnd = start + run.length;
      let last = at;
      while (tokens[last].end < runEnd) last++;
      const { end } = tokens[last];
      const measure = text.slice(runEnd, end);
      const previous = at > 0 ? tokens[at - 1].text.slice(-1) : '';
      const digits = toDigits(run, previous, text.slice(runEnd, runEnd + LOOK_AHEAD).trimStart());
      if (digits && (measure === '' || MEASURE.test(measure))) {
        read.push({ text: digits, start, end: runEnd });
        if (measure) read.push({ text: measure, start: runEnd, end });
        at = last;
        continue;
      }
    }
    read.push(tokens[at]);
  }
  return read;
};
