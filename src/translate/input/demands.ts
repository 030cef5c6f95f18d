/** Turns kept spans, numbers and glossary terms into what the search must put out. */
import type { Demand } from '../../lattice/lattice.ts';
import type { SourceToken } from '../../memory/glossary.ts';
import type { TargetIds } from '../../text/target-ids.ts';
import type { Vocabulary } from '../../text/vocabulary.ts';
import { indexNumbers, mayChange, numberKey } from './numbers.ts';

export class DemandMaker {
  /** Absent if numbers need not be kept. */
  private readonly numberWords: Vocabulary | undefined;
  private numbers?: Map<string, number[]>;

  constructor(numberWords: Vocabulary | undefined) {
    this.numberWords = numberWords;
  }

  /** The different demands, and which of them each token makes. */
  make(
    tokens: readonly SourceToken[],
    line: string,
    ids: TargetIds,
  ): { demands: Demand[]; byToken: (number | undefined)[] } {
    const demands: Demand[] = [];
    const places = new Map<string, number>();
    const demand = (name: string, exact: boolean, forms: number[][]): number => {
      const place = places.get(name) ?? demands.push({ forms: [], exact }) - 1;
      places.set(name, place);
      const known = demands[place].forms;
      known.push(...forms.filter((form) => !known.some((other) => other[0] === form[0])));
      return place;
    };
    const free = new Set<string>();
    const byToken = tokens.map((token) => {
      const { text, term, verbatim } = token;
      if (term) return demand(`term ${term.target.text}`, false, [term.words.map((word) => ids.of(word))]);
      if (verbatim) return demand(`span ${text}`, true, [[ids.of(text)]]);
      const key = this.numberWords && numberKey(text);
      if (!this.numberWords || key === undefined) return undefined;
      if (mayChange(token, key, line)) return void free.add(`number ${key}`);
      const alike = (this.numbers ??= indexNumbers(this.numberWords)).get(key) ?? [];
      const forms = new Set([ids.of(text), ...alike]);
      return demand(
        `number ${key}`,
        true,
        Array.from(forms, (id) => [id]),
      );
    });
    // The same number may then come out a second time.
    for (const [name, place] of places) if (free.has(name)) demands[place].exact = false;
    return { demands, byToken };
  }
}
