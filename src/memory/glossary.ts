/** Finds a glossary's terms in the input, and makes one token of each. */
import { UserError } from '../base/errors.ts';
import { groupByKey } from '../base/lists.ts';
import { PairIndex } from '../base/pair-index.ts';
import { fitsAnyCase } from '../check/term-list.ts';
import { finalNode } from '../lattice/arcs.ts';
import { type Graph, labelsOf, tidy } from '../lattice/graph.ts';
import { CAPITALIZED } from '../text/casing/usual-case.ts';
import { UNSPACED } from '../text/characters.ts';
import { LetterCase } from '../text/casing/letter-case.ts';
import type { TextModel } from '../text/text-model.ts';
import { literal, surfaceOf, type Token } from '../text/tokens/token.ts';
import type { Pair } from './memory.ts';

export interface GlossaryEntry extends Pair {
  /** It holds only where it begins at this place in a line. */
  start?: number;
}

export interface Term {
  /** What is written, and the words that the language model sees. */
  target: Token;
  words: string[];
  /** Whether its entry holds only in this place. */
  isPlaced?: boolean;
  /** The tokens that it replaced. */
  parts: Token[];
}

export interface SourceToken extends Token {
  term?: Term;
  /** For a bracket or quotation mark: the target's words that may stand for it, and what is then written. */
  mark?: { forms: string[]; written?: Token };
  /** It is the unit or sign of a number. */
  isUnit?: boolean;
  /** The value of the number words that it is one of. */
  spells?: string;
}

/** A term, and the arcs that spell it. */
interface Found {
  path: number[];
  token: SourceToken;
}

const ROOT = -1;
export const IS_UNSPACED = new RegExp(UNSPACED, 'v');
const bare = (text: string): string => text.normalize('NFKC').replace(/[^\p{L}\p{N}]/gu, '');

export class Glossary {
  /** A trie of the source terms' letters, in lower case. */
  private readonly trie = new PairIndex();
  private readonly entries = new Map<number, GlossaryEntry[]>();
  private readonly letters: LetterCase;
  private readonly target: TextModel;
  private readonly behind?: Glossary;

  /** The terms of the glossary `behind` hold too, unless this one has the same. */
  constructor(entries: readonly GlossaryEntry[], source: TextModel, target: TextModel, behind?: Glossary) {
    this.behind = behind;
    this.letters = new LetterCase(source.settings.language);
    this.target = target;
    entries.forEach((entry, at) => {
      if (!entry.source?.trim() || !entry.target?.trim())
        throw new UserError(`glossary entry ${at + 1} needs both a source and a target`);
      const tokens = source.read(entry.source);
      const node = tokens.reduce(
        (from, token, nth) => this.follow(from, token, tokens[nth - 1], 'add'),
        ROOT,
      );
      const tidied = {
        ...entry,
        source: entry.source.trim(),
        target: entry.target.trim().replace(/[\r\n]+/g, ' '),
      };
      this.entries.set(node, [...(this.entries.get(node) ?? []), tidied]);
    });
  }

  /** Where terms overlap, one given for that place holds, or else the longest. The graph itself comes back if it has none. */
  apply(graph: Graph<SourceToken>, line: string): Graph<SourceToken> {
    if (this.entries.size === 0) return this.behind?.apply(graph, line) ?? graph;
    const nodes = finalNode(graph) + 1;
    const [leaving, entering] = (['from', 'to'] as const).map(
      (end) =>
        groupByKey(
          Int32Array.from(graph, (arc) => arc[end]),
          nodes,
        ).starts,
    );
    const found = this.find(graph, leaving, line);
    if (found.length === 0) return graph;

    const [used, removed] = [new Set<number>(), new Set<number>()];
    const added: Graph<SourceToken> = [];
    const placed = ({ token }: Found): number => (token.term?.isPlaced ? 1 : 0);
    found.sort((a, b) => placed(b) - placed(a) || b.token.text.length - a.token.text.length);
    for (const { path, token } of found) {
      if (path.some((arc) => used.has(arc))) continue;
      const inner = path.slice(1).map((arc) => graph[arc].from);
      const alone = (starts: Int32Array) => (node: number) => starts[node + 1] - starts[node] === 1;
      path.forEach((arc, nth) => {
        used.add(arc);
        // In a lattice, an arc stays if a path can take it without taking the whole term.
        if (inner.slice(0, nth).every(alone(entering)) && inner.slice(nth).every(alone(leaving)))
          removed.add(arc);
      });
      const score = path.reduce((total, arc) => total + graph[arc].score, 0);
      added.push({ from: graph[path[0]].from, to: graph[path[path.length - 1]].to, label: token, score });
    }
    return tidy([...graph.filter((_, arc) => !removed.has(arc)), ...added], 0, [nodes - 1]);
  }

  /** This glossary's terms, then those behind it. `leaving` has the first arc that leaves each node. */
  private find(graph: Graph<SourceToken>, leaving: Int32Array, line: string): Found[] {
    const tokens = labelsOf(graph);
    const found: Found[] = [];
    const walk = (before: number[], arc: number, from: number): void => {
      if (tokens[arc].verbatim) return;
      const node = this.follow(from, tokens[arc], tokens[before[before.length - 1]], 'find');
      if (node < 0) return;
      const path = [...before, arc];
      const parts = path.map((step) => tokens[step]);
      const token = this.termOf(parts, node, line);
      if (token) found.push({ path, token });
      for (let next = leaving[graph[arc].to]; next < leaving[graph[arc].to + 1]; next++)
        walk(path, next, node);
    };
    graph.forEach((_, arc) => walk([], arc, ROOT));
    return [...found, ...(this.behind?.find(graph, leaving, line) ?? [])];
  }

  /** In a script without spaces, a term is found however its surroundings have it cut. */
  private follow(from: number, { text }: Token, before: Token | undefined, step: 'add' | 'find'): number {
    const gap = before && !IS_UNSPACED.test(before.text.slice(-1) + text[0]) ? ' ' : '';
    const letters = gap + this.letters.lower(text);
    let node = from;
    for (let at = 0; at < letters.length; at++) {
      node = this.trie[step](node, letters.charCodeAt(at));
      if (node < 0) break;
    }
    return node;
  }

  /** A first capital may be a headword's. Any other, and that of a name that is not translated, must be there. */
  private termOf(parts: Token[], node: number, line: string): SourceToken | undefined {
    const entries = this.entries.get(node)?.filter(({ start = parts[0].start }) => start === parts[0].start);
    if (!entries) return undefined;
    const surface = bare(parts.map((part) => surfaceOf(part, line)).join(''));
    const entry =
      entries.find(({ source }) => bare(source) === surface) ??
      entries.find((one) => fitsAnyCase(one) || !/\p{Ll}/u.test(surface));
    if (!entry) return undefined;

    const read = this.target.read(entry.target).map(({ text }) => text);
    const words = read.length > 0 ? read : [entry.target];
    const isName = entry.source === entry.target;
    const isHeadword =
      CAPITALIZED.test(entry.source) && CAPITALIZED.test(entry.target) && /^\p{Ll}/u.test(surface);
    const lowered = isHeadword && /^\p{Ll}/u.test(words[0]);
    const spelling = lowered
      ? new LetterCase(this.target.settings.language).lower(entry.target)
      : entry.target;
    const target = { ...literal(words.join(' '), spelling), verbatim: isName || !/^\p{Ll}/u.test(spelling) };
    const text = parts.map((part) => part.text).join(' ');
    const term = { target, words, parts, isPlaced: entry.start !== undefined };
    return { text, start: parts[0].start, end: parts[parts.length - 1].end, term };
  }
}
