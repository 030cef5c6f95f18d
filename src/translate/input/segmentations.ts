/** Turns each word of a graph into its rival segmentations (Bougares et al. 2009). */
import { type Graph, removeEpsilons, replaceArcs } from '../../lattice/graph.ts';
import type { Piece, Segmenter } from '../../text/segmenters/index.ts';
import type { Token } from '../../text/tokens/token.ts';

/** One word's graph, from node 0 to its last. */
type Join = (splits: Piece[][]) => Graph<Piece>;

const keyOf = (pieces: (Piece | undefined)[]): string => JSON.stringify(pieces.map((piece) => piece?.text));

/** Each different item, with the log of its share of all. */
function shares<Item>(items: Item[], key: (item: Item) => string): [Item, number][] {
  const keys = items.map(key);
  return items.flatMap((item, at): [Item, number][] =>
    keys.indexOf(keys[at]) < at
      ? []
      : [[item, Math.log(keys.filter((other) => other === keys[at]).length / keys.length)]],
  );
}

/** A branch for each segmentation, so no path loses or repeats a part of the word. */
const branches: Join = (splits) => {
  const distinct = shares(splits, keyOf);
  const last = distinct.reduce((nodes, [pieces]) => nodes + pieces.length - 1, 1);
  let node = 0;
  return distinct.flatMap(([pieces, share]) =>
    pieces.map((label, at) => ({
      from: at === 0 ? 0 : node,
      to: at === pieces.length - 1 ? last : ++node,
      label,
      score: at === 0 ? share : 0,
    })),
  );
};

/** A column for each piece of the finest segmentation. Other pieces go where they overlap most. */
const columns: Join = (splits) => {
  const finest = splits.reduce((most, pieces) => (pieces.length > most.length ? pieces : most));
  const overlap = (piece: Piece, column: number): number =>
    Math.min(piece.end, finest[column].end) - Math.max(piece.start, finest[column].start);
  const rows = splits.map((pieces) => {
    const row: (Piece | undefined)[] = [];
    pieces.forEach((piece, at) => {
      let best = row.length;
      for (let column = best; column <= finest.length - pieces.length + at; column++) {
        if (overlap(piece, column) > overlap(piece, best)) best = column;
      }
      row[best] = piece;
    });
    return row;
  });
  return finest.flatMap((_, from) =>
    shares(
      rows.map((row) => row[from]),
      (piece) => keyOf([piece]),
    ).map(([label, score]) => ({ from, to: from + 1, label, score })),
  );
};

export const JOINS = { lattice: branches, 'confusion-network': columns };

/** Where normalising changed the word's length, a piece has no range of its own. */
function placePiece(piece: Piece, word: Token): Token {
  const { text, start, end } = piece;
  if (end - start === word.text.length) return { ...word, text };
  if (word.spelling === undefined && word.end - word.start === word.text.length) {
    return { text, start: word.start + start, end: word.start + end };
  }
  return { ...word, text, spelling: word.text.slice(start, end) };
}

export function tokenOf(piece: Piece, word: Token): Token {
  const token = placePiece(piece, word);
  return piece.isGuess ? { ...token, guessedWord: [word.start, word.end] } : token;
}

/** `fixed` gives the graph of a word that has no rival segmentations. */
export function segmentGraph(
  graph: Graph<Token>,
  segmenters: Segmenter[],
  join: Join,
  fixed: (word: Token) => Graph<Token> | undefined,
): Graph<Token> {
  const segmented = replaceArcs(
    graph,
    (word) =>
      fixed(word) ??
      join(segmenters.map((segmenter) => segmenter.split(word.text))).map((arc) => ({
        ...arc,
        label: arc.label && tokenOf(arc.label, word),
      })),
  );
  return removeEpsilons(segmented);
}
