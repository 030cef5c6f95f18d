import { type Graph, tidy } from '../../lattice/graph.ts';
import { splitFields } from './syntax.ts';

const EPSILON = /^(?:|\*eps\*|<eps>|<epsilon>|!null|\*delete\*)$/i;
/** Angle brackets are letters in Buckwalter's Arabic, so only known names count between them. */
const NOT_A_WORD = new RegExp(
  `^(?:${[
    '<(?:/?s|sil|silence|sp|unk|oov|(?:spoken_|v_)?noise|music|laugh|laughter)>',
    '!(?:sent_start|sent_end|enter|exit|sil|silence)',
    'sent-start|sent-end|-pau-|@reject@|#0',
    String.raw`\[.+\]|\+\+.+\+\+`,
  ].join('|')})$`,
  'i',
);

/** The words that a label stands for, in a format that may hold any text. */
export function writtenWords(label: string): string[] {
  return EPSILON.test(label) ? [] : splitFields(label).filter(Boolean);
}

/** The words that a recogniser's label stands for: none for a silence or noise, and `word` for `word(2)`. */
export function spokenWords(label: string): string[] {
  return writtenWords(label.replace(/(?<=.)\(\d{1,2}\)$/, '')).filter((word) => !NOT_A_WORD.test(word));
}

/** Replaces each label by its words: an epsilon for none, and a chain of arcs for several. */
export function spellOut(graph: Graph<string>, wordsOf: (label: string) => string[]): Graph<string> {
  let added = 0;
  const arcs: Graph<string> = [];
  for (const { from, to, label, score } of graph) {
    const words = label === undefined ? [] : wordsOf(label);
    let last = { from, to, label: words.at(0), score };
    arcs.push(last);
    for (const word of words.slice(1)) {
      last.to = -++added;
      last = { from: last.to, to, label: word, score: 0 };
      arcs.push(last);
    }
  }
  return added > 0 ? tidy(arcs, 0, [graph[graph.length - 1].to]) : arcs;
}
