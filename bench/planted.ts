/** Plants values, placeholders and pairs of marks in sentences, and tells whether they came out whole. */

/** As `Random` in `src/base` has it. */
interface Dice {
  below(limit: number): number;
}

export interface Planted {
  source: string;
  /** What is wrong with a translation, if anything. It reads the text by itself, with none of the translator's code. */
  faultIn(translation: string): string | undefined;
}

/** As it is planted, and as it may come out. */
type Item = [source: string, target?: RegExp];

const escape = (text: string): string => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
const whole = (pattern: string): RegExp => new RegExp(`(?<![\\d])(?:${pattern})(?![\\d])`, 'gu');

function makeItems(dice: Dice, from: string, to: string): (() => Item)[] {
  const between = (least: number, most: number): number => least + dice.below(most - least + 1);
  const digits = (count: number): string => Array.from({ length: count }, () => dice.below(10)).join('');
  const two = (least: number, most: number): string => String(between(least, most)).padStart(2, '0');
  const pick = (...texts: string[]): string => texts[dice.below(texts.length)];
  const format = (language: string, value: number): string =>
    value.toLocaleString(language, { numberingSystem: 'latn', useGrouping: true });
  const amount = (value: number, unit = ''): Item => [
    format(from, value) + (unit && ` ${unit}`),
    // Another script may have its own symbol for the unit.
    whole(escape(format(to, value)) + (unit && `\\s?(?:${unit}|[^\\P{L}\\p{sc=Latin}]+)`)),
  ];
  return [
    () => [`${between(1900, 2030)}-${two(1, 12)}-${two(1, 28)}`],
    () => [[two(1, 28), two(1, 12), between(1900, 2030)].join(pick('/', '.'))],
    () => [`${two(0, 23)}:${two(1, 59)}`],
    () => [`${between(101, 499)}${pick('-', '–')}${between(500, 999)}`],
    () => [`${between(13, 31)}/${between(32, 64)}`],
    () => [
      pick(
        `0${digits(1)} ${digits(4)} ${digits(4)}`,
        `+39 ${digits(3)} ${digits(7)}`,
        `(${digits(3)}) ${digits(3)}-${digits(4)}`,
      ),
    ],
    () => [`DE${digits(2)} ${digits(4)} ${digits(4)} ${digits(4)} ${digits(4)} ${digits(2)}`],
    () => [`${pick('', 'v')}${between(1, 9)}.${between(0, 30)}.${between(0, 9)}${pick('', '-rc1')}`],
    () => [pick(`${between(13, 99)}+${between(13, 99)}=${between(100, 199)}`, `x = y * ${between(13, 99)}`)],
    () => [String(between(101, 999))],
    () => amount(between(10_001, 9_999_999)),
    () => amount(between(1300, 9900) / 100 + 0.005, pick('MHz', 'kPa', 'mAh')),
    () => [pick('%s', '%d', '%1$s', '%(count)d', '{0}', '{name}', '{{user.id}}', '${HOME}')],
    () => [pick(`https://example.org/a/${digits(3)}`, 'anna@example.org', '/etc/app.conf', '--dry-run')],
  ];
}

const MARKS: [open: string, close: string, opens: string, closes: string][] = [
  ['(', ')', '[(（]', '[)）]'],
  ['[', ']', '[[［]', '[\\]］]'],
  ['"', '"', '["“„«»「]', '["“”«»」]'],
  ['«', '»', '["“„«»「]', '["“”«»」]'],
  ['<b>', '</b>', '<b>', '</b>'],
];

/** A sentence that has none of what is planted, so that nothing is counted twice. */
export const isPlain = (sentence: string): boolean => /^[\p{L}\p{M}\s,.?!，。、？！؟،]+$/u.test(sentence);

/** One item stands inside a pair of marks with some words, and another outside it. */
export function plant(sentence: string, dice: Dice, from: string, to: string): Planted {
  const makers = makeItems(dice, from, to);
  const first = dice.below(makers.length);
  const [inner, outer] = [first, (first + 1 + dice.below(makers.length - 1)) % makers.length].map((at) =>
    makers[at](),
  );
  const [open, close, opens, closes] = MARKS[dice.below(MARKS.length)];
  const words = sentence.includes(' ')
    ? sentence.split(' ')
    : Array.from(
        new Intl.Segmenter(from, { granularity: 'word' }).segment(sentence),
        ({ segment }) => segment,
      );
  const space = sentence.includes(' ') ? ' ' : '';
  const start = dice.below(words.length);
  const enclosed = words.splice(start, 1 + dice.below(3));
  enclosed.splice(dice.below(enclosed.length + 1), 0, inner[0]);
  words.splice(start, 0, open + enclosed.join(space) + close);
  words.splice(dice.below(words.length), 0, space ? outer[0] : ` ${outer[0]} `);

  const faultIn = (translation: string): string | undefined => {
    let masked = translation.replace(/[０-９]/g, (digit) => digit.normalize('NFKC'));
    for (const [[source, target = whole(escape(source))], name] of [
      [inner, '\ue000'] as const,
      [outer, '\ue001'] as const,
    ].sort((a, b) => b[0][0].length - a[0][0].length)) {
      const count = masked.match(target)?.length ?? 0;
      if (count !== 1) return `${source} comes out ${count} times`;
      masked = masked.replace(target, name);
    }
    const between = `(?:(?!\ue001).)*`;
    return new RegExp(`${opens}${between}\ue000${between}${closes}`, 'u').test(masked)
      ? undefined
      : `${open}${close} does not enclose ${inner[0]} alone`;
  };
  return { source: words.join(space).trim(), faultIn };
}
