/** Moses spells out as a grammar what our chart search has built in. */
import { UserError } from '../../base/errors.ts';
import { readTableLines, type TableLine } from './table-lines.ts';

const START = '<s> [X] ||| <s> [S]';
const END = '[X][S] </s> [X] ||| [X][S] </s> [S]';
const JOIN = '[X][S] [X][X] [X] ||| [X][S] [X][X] [S]';

/** Its one score is 1 for each join, once Moses has taken the log. */
export const GLUE_GRAMMAR = `${START} ||| 1 ||| 0-0 ||| 0
${END} ||| 1 ||| 0-0 1-1 ||| 0
${JOIN} ||| ${Math.E} ||| 0-0 1-1 ||| 0
`;

const sidesOf = ({ source, target }: TableLine): string => `${source.join(' ')} ||| ${target.join(' ')}`;

/** The log scores of the rule that joins, or nothing if the table does not begin as a glue grammar. */
export async function readGlue(path: string, scoreCount: number): Promise<number[] | undefined> {
  const rules = new Map<string, number[]>();
  for await (const lines of readTableLines(path, scoreCount)) {
    for (const line of lines) {
      const sides = sidesOf(line);
      const isGlue = [START, END, JOIN].includes(sides);
      if (!isGlue && rules.size === 0) return undefined;
      if (!isGlue || rules.has(sides))
        throw line.fail("only the three rules of Moses's own glue grammar are supported");
      rules.set(sides, line.scores);
    }
  }
  const missing = [START, END, JOIN].find((sides) => !rules.has(sides));
  if (missing && rules.size > 0) throw new UserError(`the glue grammar ${path} lacks the rule ${missing}`);
  return rules.get(JOIN);
}
