/** Chinese numerals. The segmenter may cut inside a number, and often leaves its measure word attached. */
import type { TokenStep } from '../../tokens/steps/step.ts';
import type { Token } from '../../tokens/token.ts';

const DIGITS = '零一二三四五六七八九';
const DIGIT = '[一二三四五六七八九]';
const NUMERAL = '[零〇一二两三四五六七八九十百千万亿]';
const RUN = new RegExp(`${NUMERAL}+`, 'y');
const BELOW_MYRIAD = new RegExp(`^零?(?:(${DIGIT})千零?)?(?:(${DIGIT})百零?)?(?:(${DIGIT}?)十)?(${DIGIT})?$`);
/** Speech drops the last unit, so that 两千五 is 2500. After 十, 两 is a weight. */
const UNCLEAR = new RegExp(`[百千万亿][两${DIGITS.slice(1)}](?:$|[万亿])|亿[^万零]+$|十两|两十|零$|^零`);
const MEASURE = new RegExp(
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

function valueOf(numerals: string): number {
  for (const [sign, scale] of [
    ['亿', 1e8],
    ['万', 1e4],
  ] as const) {
    const [high, low, ...more] = numerals.split(sign) as [string, string?];
    if (low === undefined) continue;
    const rest = valueOf(low);
    return high && more.length === 0 && rest < scale ? valueOf(high) * scale + rest : NaN;
  }
  const match = BELOW_MYRIAD.exec(numerals);
  if (!match) return NaN;
  // A bare 十 captures the empty string.
  const digitOf = (digit?: string): number => (digit === undefined ? 0 : DIGITS.indexOf(digit || '一'));
  return match.slice(1).reduce((total, digit) => 10 * total + digitOf(digit), 0);
}

/** Nothing, unless the numerals can only be that number. */
function toDigits(run: string, previous: string, after: string): string | undefined {
  const numerals = run.replaceAll('〇', '零');
  if (numerals === '一' || IDIOM.test(run + after)) return undefined;
  if (BOUND_BY_PREVIOUS.test(previous) || BOUND_BY_NEXT.test(after)) return undefined;
  // After 点 come either minutes or decimals.
  if (previous === '点' && !after.startsWith('分')) return undefined;
  if (numerals === '零' || (after.startsWith('年') && /^[一二][零一二三四五六七八九]{3}$/.test(numerals)))
    return Array.from(numerals, (digit) => DIGITS.indexOf(digit)).join('');
  const value = UNCLEAR.test(numerals) ? NaN : valueOf(numerals.replaceAll('两', '二'));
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
