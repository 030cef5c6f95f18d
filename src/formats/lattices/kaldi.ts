/** Kaldi's text archives of lattices, compact or not, and of the sausages that lattice-mbr-decode writes. */
import { errorAt, UserError } from '../../base/errors.ts';
import { type Graph, labelsOf, tidy } from '../../lattice/graph.ts';
import { readAllLines } from '../../io/lines.ts';
import { inputName, type ReadOptions } from '../../io/text-file.ts';
import {
  ArcList,
  isWholeNumber,
  type LatticeParser,
  type LatticeSyntax,
  logOfProbability,
  quote,
  readNumber,
  readWholeNumber,
  splitFields,
} from './syntax.ts';

/** Kaldi stores acoustic costs unscaled, and its recipes decode at about this scale. */
const USUAL_ACOUSTIC_SCALE = 0.1;
const END = -1;

class KaldiParser implements LatticeParser {
  private readonly list = new ArcList();
  private readonly acousticScale: number;
  private start?: number;
  private begun = false;

  constructor(acousticScale: number) {
    this.acousticScale = acousticScale;
  }

  read(line: string): void {
    const fields = splitFields(line);
    const keyed = !this.begun;
    this.begun = true;
    if (keyed && fields[1] === '[') this.readSausage(fields);
    else if (!keyed || fields.length > 1) this.readState(fields);
  }

  finish(): Graph<string> {
    return this.start === undefined ? this.list.arcs : tidy(this.list.arcs, this.start, [END]);
  }

  private readSausage(fields: string[]): void {
    for (let open = 1, column = 0; open < fields.length; column++) {
      const close = fields.indexOf(']', open);
      if (fields[open] !== '[' || close < 0) {
        throw new UserError(`column ${column + 1} lacks a bracket. A column reads [ word 0.6 word 0.4 ]`);
      }
      this.list.addColumn(column, fields.slice(open + 1, close), logOfProbability);
      open = close + 1;
    }
  }

  private readState(fields: string[]): void {
    if (!isWholeNumber(fields[0]) || fields.length > 5) {
      const forms = 'an arc such as "0 1 word 2.5,30.1," or a final state';
      throw new UserError(`expected ${forms} but found ${quote(fields.join(' '))}`);
    }
    const from = Number(fields[0]);
    this.start ??= from;
    if (fields.length <= 2) {
      // A state that is a dead end is written as a final state of infinite cost.
      if (!fields[1]?.startsWith('Infinity')) this.list.add(from, END, undefined, this.score(fields[1]));
      return;
    }
    // An arc that is not compact has a transition id before its word, and either kind may lack its weight.
    const compact =
      fields.length === 3 || (fields.length === 4 && (/.,/.test(fields[3]) || !isWholeNumber(fields[2])));
    const [word, weight] = fields.slice(compact ? 2 : 3);
    this.list.add(from, readWholeNumber(fields[1], "the arc's next state"), word, this.score(weight));
  }

  private score(weight: string = '0'): number {
    const [graph, acoustic = '0'] = weight.split(',');
    return (
      0 - readNumber(graph, 'the graph cost') - this.acousticScale * readNumber(acoustic, 'the acoustic cost')
    );
  }
}

/** Words by id, from a symbol table such as words.txt. */
async function readSymbols(path: string, options: ReadOptions): Promise<Map<number, string>> {
  const symbols = new Map<number, string>();
  (await readAllLines(path, options)).forEach((line, at) => {
    const [word, id = '', ...rest] = splitFields(line.trim());
    if (word === '') return;
    if (!isWholeNumber(id) || rest.length > 0) {
      throw errorAt(inputName(path), at + 1, `expected a word and its id but found ${quote(line)}`);
    }
    if ((symbols.get(Number(id)) ?? word) !== word)
      throw errorAt(inputName(path), at + 1, `two words have the id ${id}`);
    symbols.set(Number(id), word);
  });
  return symbols;
}

export async function kaldiSyntax(
  options: ReadOptions & { words?: string; acousticScale?: number },
): Promise<LatticeSyntax> {
  const symbols = options.words === undefined ? undefined : await readSymbols(options.words, options);
  /** Once a file has shown a word, its numbers are words too. */
  let spelt = false;
  const lookUp = (label: string | undefined): string | undefined => {
    if (label === undefined || spelt || !isWholeNumber(label)) return label;
    if (Number(label) === 0) return undefined;
    if (!symbols) throw new UserError("its words are ids. Name the recogniser's words.txt with --words");
    const word = symbols.get(Number(label));
    if (word !== undefined) return word;
    throw new UserError(
      `${options.words} has no word with the id ${label}. Give --words the recogniser's own list`,
    );
  };

  let afterBreak = true;
  /** The last line with text was a key or a final state. */
  let afterShortLine = false;
  return {
    place(line) {
      if (line === '') {
        afterBreak = true;
        // The lattice stays open, in case the blank line is a stray among its arcs.
        return afterShortLine ? 'separator' : 'ignored';
      }
      const fields = splitFields(line);
      const sausage = fields[1] === '[';
      const key = isWholeNumber(fields[0])
        ? afterBreak && fields.length === 1
        : afterBreak || (afterShortLine && fields.length === 1);
      afterBreak = sausage;
      afterShortLine = fields.length <= 2;
      if (sausage) return 'whole';
      return key ? 'first' : 'inside';
    },
    parser() {
      const parser = new KaldiParser(options.acousticScale ?? USUAL_ACOUSTIC_SCALE);
      return {
        read: (line) => parser.read(line),
        finish() {
          const graph = parser.finish();
          spelt ||= !symbols && !labelsOf(graph).every(isWholeNumber);
          return graph.map((arc) => ({ ...arc, label: lookUp(arc.label) }));
        },
      };
    },
  };
}
