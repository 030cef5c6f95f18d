/** Finds a glossary's terms in the input, and makes one token of each. */
import { UserError } from '../base/errors.ts';
import { groupByKey } from '../base/lists.ts';
import { holdsTerm } from '../check/terms/holds.ts';
import { TermIndex, type Walk } from '../check/terms/term-index.ts';
import { TermList } from '../check/terms/term-list.ts';
import { type Term, tidyEntry } from '../check/terms/term.ts';
import { finalNode } from '../lattice/arcs.ts';
import { type Graph, labelsOf, tidy } from '../lattice/graph.ts';
import { UNSPACED } from '../text/characters.ts';
import type { TextModel } from '../text/text-model.ts';
import { type Range, surfaceOf, type Token } from '../text/tokens/token.ts';
import { BarFinder } from './terms/bars.ts';
import type { Kinship } from './terms/kinship.ts';
import { TargetForms } from './terms/target-forms.ts';
import { type TermChoices, TermChooser } from './terms/term-choices.ts';

export interface GlossaryEntry extends Term {
  /** It holds only where it begins at this place in a line, and is written as it stands. */
  start?: number;
}

/** A term at one place of the input. */
export interface TermUse extends TermChoices {
  entry: GlossaryEntry;
  /** The tokens that it replaced. */
  parts: Token[];
}

export interface GlossaryModels {
  source: TextModel;
  target: TextModel;
  kinship: Kinship;
}

export interface SourceToken extends Token {
  term?: TermUse;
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
  token: SourceToken & { term: TermUse };
}

export const IS_UNSPACED = new RegExp(UNSPACED, 'v');

export class Glossary {
  /** Its terms and those behind it, for the checks. */
  readonly list: TermList;
  readonly bars: BarFinder;
  private readonly languages: { from: string; to: string };
  private readonly chooser: TermChooser;
  private readonly index?: TermIndex<GlossaryEntry>;
  private readonly behind?: Glossary;
  /** By entry and by how the text has it. */
  private readonly chosen = new Map<GlossaryEntry, Map<string, TermChoices>>();

  /** The terms of the glossary `behind` hold too, unless this one has the same. */
  constructor(
    entries: readonly GlossaryEntry[],
    { source, target, kinship }: GlossaryModels,
    behind?: Glossary,
  ) {
    const terms = entries.map((entry, at) => {
      if (!(entry.source?.trim() || entry.forbidden) || !entry.target?.trim())
        throw new UserError(`glossary entry ${at + 1} needs both a source and a target`);
      return tidyEntry(entry);
    });
    const isFormOf = kinship.isFormOf.bind(kinship);
    this.behind = behind;
    const languages = (this.languages = { from: source.settings.language, to: target.settings.language });
    const forms = TargetForms.for(target);
    this.chooser = new TermChooser(languages.from, forms, kinship);
    // A term for one place says nothing of the same words elsewhere.
    this.list = new TermList(
      terms.filter(({ start }) => start === undefined),
      behind?.list,
      isFormOf,
    );
    this.bars = new BarFinder(this.list, forms, kinship, languages);
    const required = terms.filter(({ forbidden }) => !forbidden);
    const read = (text: string): string[] => source.read(text).map((token) => token.text);
    if (required.length > 0)
      this.index = new TermIndex(required, { language: languages.from, read, isFormOf });
  }

  /**
   * Where terms overlap, one given for that place holds, or else the longest. None is sought in what the caller
   * would `keep`. The graph itself comes back if it has none.
   */
  apply(graph: Graph<SourceToken>, line: string, keep: readonly Range[] = []): Graph<SourceToken> {
    if (!this.index) return this.behind?.apply(graph, line, keep) ?? graph;
    const nodes = finalNode(graph) + 1;
    const [leaving, entering] = (['from', 'to'] as const).map(
      (end) =>
        groupByKey(
          Int32Array.from(graph, (arc) => arc[end]),
          nodes,
        ).starts,
    );
    const found = this.find(graph, leaving, line, keep);
    if (found.length === 0) return graph;

    const [used, removed] = [new Set<number>(), new Set<number>()];
    const added: Graph<SourceToken> = [];
    const placed = ({ token }: Found): number => (token.term?.entry.start === undefined ? 0 : 1);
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

  /** Whether a translation has the terms among a source's tokens, and none that is forbidden. */
  allows(tokens: readonly SourceToken[], source: string, translation: string): boolean {
    const { list, languages } = this;
    // The marker of a shortcut may stand inside a word.
    const text = translation.replace(/(?<=\p{L})[_&~](?=\p{L})/gu, '');
    return (
      tokens.every(({ term }) => !term || holdsTerm(`${text}\n${translation}`, term.entry, languages.to)) &&
      list.placesOf(text, languages.to, list.forbiddenFor(source, languages)).length === 0
    );
  }

  /** This glossary's terms, then those behind it. `leaving` has the first arc that leaves each node. */
  private find(
    graph: Graph<SourceToken>,
    leaving: Int32Array,
    line: string,
    keep: readonly Range[],
  ): Found[] {
    const tokens = labelsOf(graph);
    const found: Found[] = [];
    const follow = (before: number[], arc: number, from?: Walk<GlossaryEntry>): void => {
      const { text, start, end, verbatim } = tokens[arc];
      if (verbatim && keep.some((range) => range[0] < end && start < range[1])) return;
      const walk = this.index?.advance(from, text);
      if (!walk) return;
      const path = [...before, arc];
      const token = this.termOf(
        path.map((step) => tokens[step]),
        walk,
        line,
      );
      if (token) found.push({ path, token });
      for (let next = leaving[graph[arc].to]; next < leaving[graph[arc].to + 1]; next++)
        follow(path, next, walk);
    };
    graph.forEach((_, arc) => follow([], arc));
    const behind = this.behind?.find(graph, leaving, line, keep) ?? [];
    return [...found, ...behind.filter(({ token }) => !this.list.overrules(token.term.entry))];
  }

  private termOf(parts: Token[], walk: Walk<GlossaryEntry>, line: string): Found['token'] | undefined {
    const { start } = parts[0];
    const surface = parts.map((part) => surfaceOf(part, line)).join('');
    const form = this.index?.formsAt(walk, surface).find(({ term }) => (term.start ?? start) === start);
    if (!form) return undefined;
    const entry = form.term;
    const words = parts.map((part) => part.text);
    const text = words.join(' ');
    const known = this.chosen.get(entry) ?? new Map<string, TermChoices>();
    const key = `${surface} ${text}`;
    const choices = known.get(key) ?? this.chooser.choose(form, words, surface, entry.start !== undefined);
    this.chosen.set(entry, known.set(key, choices));
    return { text, start, end: parts[parts.length - 1].end, term: { ...choices, entry, parts } };
  }
}
