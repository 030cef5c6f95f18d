/** The library, on this thread. */
import { amount, printTimes, type Setting, SIZES, type Time, timeOf } from './setting.ts';

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

export async function timeLibrary({ model, test: { source, target } }: Setting): Promise<void> {
  const time = (work: () => unknown): Promise<Time> => timeOf(work, cpuSeconds);
  const load = async (): Promise<import('tsuji').Translator> =>
    (await import('tsuji')).Translator.load(model);
  const first = await time(async () => (await load()).translate(source[0]));
  printTimes('Library: import, load and translate', ['1 line', first]);

  const translator = await load();
  const methods: Record<string, (line: string, reference: string) => unknown> = {
    translate: (line) => translator.translate(line),
    explain: (line) => translator.explain(line),
    complete: (line, reference) => translator.complete(line, reference.slice(0, 5)),
    matches: (line) => translator.matches(line),
    check: (line, reference) => translator.check(line, reference),
    learn: (line, reference) => translator.learn({ source: line, target: reference }),
  };
  const count = Math.min(SIZES.searched / 2, source.length);
  for (const [name, method] of Object.entries(methods)) {
    const [lines, references] = [source, target].map((side) => side.slice(0, count));
    const apart = await time(() => lines.forEach((line, at) => method(line, references[at])));
    // Work that grows faster than the length of a line shows here.
    const joined = await time(() => method(lines.join(' '), references.join(' ')));
    printTimes(`Library: \`${name}\``, [amount(count, 'line'), apart], ['the same in 1 line', joined]);
  }
}
