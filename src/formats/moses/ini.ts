/** The syntax of moses.ini: `[section]` headings, values one to a line, and comments after `#`. */
import { errorAt, UserError } from '../../base/errors.ts';
import { splitWords } from '../../lm/split-words.ts';
import { readAllLines } from '../../io/lines.ts';
import { inputName } from '../../io/text-file.ts';

export interface IniLine {
  words: string[];
  fail: (problem: string) => UserError;
}

/** A section that is given twice goes on where it stopped. One without values is left out. */
export type Ini = Map<string, IniLine[]>;

export async function readIni(path: string): Promise<Ini> {
  const ini: Ini = new Map();
  let section: string | undefined;
  (await readAllLines(path)).forEach((line, at) => {
    const words = splitWords(line.split('#', 1)[0]);
    const fail = (problem: string): UserError => errorAt(inputName(path), at + 1, problem);
    if (words.length === 0) return;
    const heading = /^\[([^\]]*)\]/.exec(words[0]);
    if (heading) section = heading[1].toLowerCase();
    else if (section === undefined) throw fail('expected a heading such as [feature]. Is this a moses.ini?');
    else (ini.get(section) ?? ini.set(section, []).get(section))?.push({ words, fail });
  });
  if (ini.size === 0) throw new UserError(`${inputName(path)} holds no settings`);
  return ini;
}

export function formatIni(sections: Record<string, (string | number)[]>): string {
  return Object.entries(sections)
    .map(([name, values]) => `[${name}]\n${values.join('\n')}\n`)
    .join('\n');
}

/** A value of a section, which must be a whole number in a range. */
export function wholeSetting(
  ini: Ini,
  name: string,
  least: number,
  most: number,
  nth = 0,
): number | undefined {
  const line = ini.get(name)?.[nth];
  if (!line) return undefined;
  const text = line.words.join(' ');
  if (/^-?\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw line.fail(`[${name}] ${text} is not supported. Give a whole number from ${least} to ${most}`);
}
