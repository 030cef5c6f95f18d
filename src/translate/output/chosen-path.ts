import type { Token } from '../../text/tokens/token.ts';
import type { Input } from '../input/reader.ts';

export interface ChosenPath {
  source: string;
  /** Where a place in the input's line lies in `source`. */
  move: (offset: number) => number;
}

/** The text that a translation translates: the line, or of a lattice's words those that `tokens` came from. */
export function chosenPath({ line, isLattice }: Input, tokens: readonly Token[]): ChosenPath {
  if (!isLattice) return { source: line, move: (offset) => offset };
  const wordStart = (offset: number): number => (offset === 0 ? 0 : line.lastIndexOf('\n', offset - 1) + 1);
  const places = new Map<number, number>();
  let source = '';
  for (const start of new Set(tokens.map((token) => wordStart(token.start)).sort((a, b) => a - b))) {
    if (source) source += ' ';
    places.set(start, source.length);
    source += line.slice(start, line.indexOf('\n', start));
  }
  return { source, move: (offset) => (places.get(wordStart(offset)) ?? 0) + offset - wordStart(offset) };
}
