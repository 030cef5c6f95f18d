/** Reads a search's derivations as candidates. */
import { NONE } from '../../forest/forest.ts';
import type { Lattice } from '../../lattice/lattice.ts';
import { FIRST_GAP } from '../../rules/rule-table.ts';
import type { Decoder } from '../../search/decoder.ts';
import { findDemands } from '../../search/demands.ts';
import { linkedArcs } from '../../search/frame-test.ts';
import { COPY, GLUE, OFFER } from '../../search/options.ts';
import type { Origin } from '../../text/origins.ts';
import type { AppliedRule, Candidate, CandidateWord, Proposer, RuleUse } from '../candidate.ts';

/** What an option's table, or its offer, says of it. Without `links`, each word is linked to every arc. */
function evidenceFor(
  { search: { options }, tables }: Decoder,
  option: number,
): { origin: Origin; occurrences: number; links?: Iterable<number> } {
  const [table, rule] = [options.table.items[option], options.rule.items[option]];
  if (table === OFFER) return { occurrences: 0, ...options.offers[rule] };
  if (table < 0) return { origin: table === COPY ? 'unknown' : 'rule', occurrences: 0 };
  return {
    origin: 'rule',
    occurrences: tables[table].occurrences.at(rule),
    links: tables[table].linksOf(rule),
  };
}

/** An option of the last search, at one of its matches. */
export function applyOption(decoder: Decoder, lattice: Lattice, option: number, match: number): AppliedRule {
  const { options, matches } = decoder.search;
  const source = matches.symbols(match);
  const arcs = matches.arcs(match);
  const symbols = options.targets.at(option);
  const evidence = evidenceFor(decoder, option);
  const { occurrences, links } = evidence;
  const isSimilar = evidence.origin === 'rule' && arcs.some((arc) => lattice.arcs[arc].isSimilar);
  const origin = isSimilar ? 'similar' : evidence.origin;
  const linked = linkedArcs(source, symbols.length, links);
  const met = findDemands(lattice, arcs, symbols, linked);
  const target = Array.from(symbols, (id, at) =>
    id < 0 ? id : { id, links: linked[at], origin, occurrences, meets: met[at] },
  );
  return { origin, occurrences, arcs, target };
}

export class DerivationReader {
  private readonly decoder: Decoder;
  private readonly lattice: Lattice;
  /** By edge. A list uses the same few edges throughout. */
  private readonly rules = new Map<number, AppliedRule>();
  // The derivation that is being read.
  private words: CandidateWord[] = [];
  private path: number[] = [];
  private ruleCount = 0;

  constructor(decoder: Decoder, lattice: Lattice) {
    this.decoder = decoder;
    this.lattice = lattice;
  }

  candidate(derivation: number): Candidate {
    const { decoder } = this;
    this.read(derivation);
    return {
      origin: 'rule',
      words: this.words,
      path: this.path.sort((a, b) => a - b),
      derivation: {
        score: decoder.derivations.score.items[derivation],
        ruleCount: this.ruleCount,
        addValues: (values) => decoder.addValues(derivation, values),
        steps: () => {
          const steps: RuleUse[] = [];
          this.read(derivation, steps);
          return steps;
        },
      },
    };
  }

  private read(derivation: number, steps?: RuleUse[]): void {
    [this.words, this.path, this.ruleCount] = [[], [], 0];
    this.visit(derivation, steps);
  }

  /** Steps are recorded only where there is a list for them. */
  private visit(derivation: number, steps: RuleUse[] | undefined): void {
    if (derivation === NONE) return;
    const { decoder, words } = this;
    const { forest, options } = decoder.search;
    const edge = decoder.derivations.edge.items[derivation];
    const first = decoder.derivations.first.items[derivation];
    const second = decoder.derivations.second.items[derivation];
    const option = forest.label[edge];
    if (option === NONE || options.table.items[option] === GLUE) {
      this.visit(first, steps);
      return this.visit(second, steps);
    }
    // In phrase search, `first` is all that came before.
    if (!options.hasGaps(option)) this.visit(first, steps);

    const rule = this.ruleOf(edge);
    const children = steps && [];
    const firstWord = words.length;
    for (const symbol of rule.target) {
      if (typeof symbol === 'number') this.visit(symbol === FIRST_GAP ? first : second, children);
      else words.push(symbol);
    }
    for (const arc of rule.arcs) this.path.push(arc);
    if (options.table.items[option] >= 0) this.ruleCount++;
    if (!steps || !children) return;
    const values = decoder.valuesOfEdge(edge).slice();
    steps.push({ rule, wordRange: [firstWord, words.length], values, children });
  }

  private ruleOf(edge: number): AppliedRule {
    const { label, match } = this.decoder.search.forest;
    let rule = this.rules.get(edge);
    if (!rule) {
      rule = applyOption(this.decoder, this.lattice, label[edge], match[edge]);
      this.rules.set(edge, rule);
    }
    return rule;
  }
}

/** More of what the last search found, without searching again. Its earlier candidates no longer hold. */
export function listFurther(decoder: Decoder, lattice: Lattice, count: number): Candidate[] {
  const reader = new DerivationReader(decoder, lattice);
  return decoder.derivations.list(count).map((derivation) => reader.candidate(derivation));
}

/** Proposes the best derivation of each of the search's best distinct outputs. */
export function searchProposer(decoder: Decoder): Proposer {
  return (lattice, count) => {
    const reader = new DerivationReader(decoder, lattice);
    return decoder.decode(lattice, count).map((derivation) => reader.candidate(derivation));
  };
}
