/** The marks that a language puts round a quotation. */

export type QuotePair = readonly [open: string, close: string];

/** Each style, with the one that goes inside it. */
const STYLES: [outer: string, inner: string][] = [
  ['""', "''"],
  ['“”', '‘’'],
  ['„“', '‚‘'],
  ['„”', '«»'],
  ['””', '’’'],
  ['«»', '“”'],
  ['»«', '›‹'],
  ['「」', '『』'],
  ['‘’', '“”'],
  ["''", '""'],
];

/** Only the corner brackets and curly quotes of scripts without spaces may open straight after a letter. */
const PATTERNS = STYLES.map(([[open, close]]) => {
  const before = '「“'.includes(open) ? '' : String.raw`(?<![\p{LC}\p{Nd}.!?,])`;
  const notSpace = open === '«' ? '' : String.raw`(?!\s)`;
  return new RegExp(String.raw`${before}${open}${notSpace}[^${open}${close}]{1,200}${close}(?!\p{LC})`, 'u');
});

/** The style of most lines that have a quotation: its marks, and those of a quotation inside it. */
export function learnQuotes(lines: Iterable<string>): QuotePair[] | undefined {
  const counts = STYLES.map(() => 0);
  for (const line of lines) {
    if (!/["“”„«»「‘]|(?<!\p{L})'/u.test(line)) continue;
    PATTERNS.forEach((pattern, style) => (counts[style] += Number(pattern.test(line))));
  }
  const most = Math.max(...counts);
  return most === 0 ? undefined : STYLES[counts.indexOf(most)].map(([open, close]) => [open, close]);
}
