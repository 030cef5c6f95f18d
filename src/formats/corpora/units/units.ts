/** Translation units, which name their own languages, and the pairs that they hold. */
import { fit, standardCode } from '../language-labels.ts';
import type { CorpusOptions, Side } from '../sides.ts';

export interface Variant {
  /** Missing only in formats that have one source and one target, in that order. */
  language: string | undefined;
  /** On one line; empty if there is no translation. */
  text: string;
  /** As a unit may be, where a unit holds many languages. */
  fuzzy?: boolean;
  /** With its line breaks, in a format where they matter. */
  laidOut?: string;
  /** For a plural form, its `sampleCount`. */
  count?: number;
}

export interface Unit {
  variants: Variant[];
  sourceLanguage: string | undefined;
  /** Marked as a draft, a guess or a mistake. */
  fuzzy?: boolean;
  line?: number;
  context?: string;
}

/** Finds the variants that suit each side, and remembers the codes that it met. */
export class LanguageMatcher {
  private readonly options: CorpusOptions;
  private readonly matches = new Map<string, { side: Side | undefined; fit: number }>();

  constructor(options: CorpusOptions) {
    this.options = options;
  }

  /** The side's variants, the closest code first. */
  select<V extends Pick<Variant, 'language'>>(variants: V[], side: Side): V[] {
    return variants
      .filter(({ language }) => language && this.match(language).side === side)
      .sort((one, other) => this.match(other.language ?? '').fit - this.match(one.language ?? '').fit);
  }

  /** The codes met so far: all of them, or those of one side. */
  codes(side?: Side): Set<string> {
    return new Set(
      [...this.matches]
        .filter(([, match]) => !side || match.side === side)
        .map(([code]) => standardCode(code)),
    );
  }

  private match(language: string): { side: Side | undefined; fit: number } {
    let match = this.matches.get(language);
    if (!match) {
      const [from, to] = [fit(language, this.options.from), fit(language, this.options.to)];
      match = { side: from === to ? undefined : from > to ? 'from' : 'to', fit: Math.max(from, to) };
      this.matches.set(language, match);
    }
    return match;
  }
}
