/** Gives each bracket and quotation mark its counterpart in the target, and each pair a zone. */
import type { SourceToken } from '../../../memory/glossary.ts';
import { isQuote, opensPair, pairMarks } from '../../../text/frame/paired-marks.ts';
import { literal, surfaceOf } from '../../../text/tokens/token.ts';
import { isEnding } from '../../../text/writing/brackets.ts';
import type { QuotePair } from '../../../text/writing/quotes.ts';
import type { LineZone } from './zones.ts';

/** These stand for themselves among tokens. The others are all “ and ”, or ‘ and '. */
const OWN_TOKEN = /[«»‹›「」『』]/;
const WIDE_QUOTE = /[「」『』〝〟]/;
const STRAIGHT: QuotePair[] = [
  ['"', '"'],
  ["'", "'"],
];

/** As the target's tokens have a pair of quotation marks. */
const tokensOf = ([open, close]: QuotePair): QuotePair =>
  OWN_TOKEN.test(open) ? [open, close] : /['‘‚’]/.test(open) ? ['‘', "'"] : ['“', '”'];

export class MarkFramer {
  private readonly quotes: QuotePair[] | undefined;
  private readonly isUnspaced: boolean;

  constructor(quotes: QuotePair[] | undefined, isUnspaced: boolean) {
    this.quotes = quotes;
    this.isUnspaced = isUnspaced;
  }

  /** Sets `mark` on the tokens of a line, and returns the zones. A mark without a partner is copied. */
  frame(tokens: SourceToken[], line: string): LineZone[] {
    const { pairs, lone } = pairMarks(tokens);
    const zones: LineZone[] = [];
    /** Where the quotations close that are open. */
    let closes: number[] = [];
    for (const [first, last] of pairs) {
      const [open, close] = [tokens[first], tokens[last]];
      zones.push({ range: [open.start, close.end], leads: true, trails: true });
      if (!isQuote(open.text)) {
        if (isEnding(open, line) && first > 0)
          zones.push({ range: [tokens[first - 1].start, close.end], leads: false, trails: true });
        for (const bracket of [open, close])
          bracket.mark = { forms: [bracket.text], written: this.isUnspaced ? undefined : bracket };
        continue;
      }
      closes = [...closes.filter((at) => at > first), last];
      const style = this.styleOf([surfaceOf(open, line), surfaceOf(close, line)], closes.length - 1);
      [open, close].forEach((token, side) => {
        const written = literal(tokensOf(style)[side], style[side]);
        written.precedesCapital = side === 0 && /^\p{Lu}/u.test(surfaceOf(tokens[first + 1], line));
        // Whichever marks a rule was learnt with, it knows where they go.
        const others = [...STRAIGHT, ...(this.quotes ?? [])].map((pair) => tokensOf(pair)[side]);
        token.mark = {
          forms: [...new Set([written.text, ...others])],
          written,
        };
      });
    }
    for (const at of lone) {
      const token = tokens[at];
      token.mark = { forms: [token.text], written: token };
      const neighbour = tokens[opensPair(token.text) ? at + 1 : at - 1] as SourceToken | undefined;
      if (!neighbour || neighbour.mark) continue;
      // As in :)
      if (/^[:;=-]$/.test(neighbour.text)) neighbour.mark = { forms: [neighbour.text], written: neighbour };
      const leads = neighbour.start > token.start;
      zones.push({
        range: leads ? [token.start, neighbour.end] : [neighbour.start, token.end],
        leads,
        trails: !leads,
      });
    }
    return zones;
  }

  /** A corpus without quotations leaves the source's marks, if they suit its script. */
  private styleOf(own: QuotePair, depth: number): QuotePair {
    const styles = this.quotes ?? (WIDE_QUOTE.test(own[0]) && !this.isUnspaced ? STRAIGHT : [own]);
    return styles[depth % styles.length];
  }
}
