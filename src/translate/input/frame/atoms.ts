/** What the search must put out for each atom of a clause: a term, a kept span, a value, a mark or a symbol. */
import type { Demand } from '../../../lattice/lattice.ts';
import type { SourceToken } from '../../../memory/glossary.ts';
import type { Notation } from '../../../text/frame/notation.ts';
import { type Shape, shapeOfNumber, type StandIns } from '../../../text/frame/stand-ins.ts';
import type { TargetIds } from '../../../text/target-ids.ts';
import { type Token, wordOf } from '../../../text/tokens/token.ts';
import { UNKNOWN, type Vocabulary } from '../../../text/vocabulary.ts';
import { numberKey, type TargetNumbers } from './number-words.ts';

/** Symbols that are no punctuation, and so are not a rule's to drop or to turn into a word. */
const IS_SYMBOL = /^(?![`´^~])[\p{S}/\\*#@§†]/u;

/** How one arc is searched and written. */
export interface Atom {
  /** The source word whose rules it takes. */
  word: string;
  /** What comes out where no rule fits, in the target's ids. */
  copy: number;
  demand: number;
  /** Whatever form met the demand, this is written. */
  written?: Token;
}

export interface ClauseFrame {
  demands: Demand[];
  /** By token. */
  atoms: (Atom | undefined)[];
  licensed: number[];
}

/** Tokens with one `name` share a demand. */
interface Need extends Pick<Atom, 'written'> {
  name: string;
  word?: string;
  /** The first is the copy. */
  forms: number[][];
  exact: boolean;
}

export interface AtomContext {
  /** Of the words that the rules have. */
  source: Vocabulary;
  target: Vocabulary;
  notation: Notation | undefined;
  standIns: StandIns;
  numbers: TargetNumbers;
  /** The text steps have turned number words into digits, on one side or both. */
  spellsNumbers: boolean;
  /** An imported model's rules may change numbers, as they do in Moses. */
  keepsNumbers: boolean;
  /** Whether symbols are atoms. */
  keepsSymbols: boolean;
}

const singles = (ids: Iterable<number>): number[][] => Array.from(new Set(ids), (id) => [id]);

/** One clause's atoms. */
class AtomFinder {
  private readonly context: AtomContext;
  private readonly tokens: readonly SourceToken[];
  private readonly line: string;
  private readonly ids: TargetIds;
  /** By the text of a token, the stand-in that it has. */
  private readonly standIns = new Map<string, string>();

  constructor(context: AtomContext, tokens: readonly SourceToken[], line: string, ids: TargetIds) {
    this.context = context;
    this.tokens = tokens;
    this.line = line;
    this.ids = ids;
  }

  needOf(token: SourceToken): Need | undefined {
    const { text, term, mark, value } = token;
    const { ids, context } = this;
    if (term) {
      const forms = term.choices.map(({ words }) => words.map((word) => ids.of(word)));
      return {
        name: `term ${term.entry.target}\n${term.choices[0].words.join(' ')}`,
        word: term.searched.join(' '),
        forms,
        exact: false,
      };
    }
    if (mark) {
      const forms = singles(mark.forms.map((form) => ids.of(form)));
      return { name: `mark ${mark.forms.toSorted().join('')}`, forms, exact: false, written: mark.written };
    }
    if (token.verbatim) return this.copyOf(token, text, /^[%{]/.test(text) ? 'placeholder' : undefined);
    if (value) return this.copyOf(token, wordOf(token), value === 'date' ? 'year' : 'number');
    const key = numberKey(text, context.notation);
    if (key !== undefined) return context.keepsNumbers ? this.numberOf(token, key) : undefined;
    if (!token.isUnit && !(context.keepsSymbols && IS_SYMBOL.test(text))) return undefined;
    const words = context.numbers.wordsFor(context.source.id(text));
    return { name: `symbol ${text}`, forms: singles([ids.of(text), ...words]), exact: false };
  }

  /** A token that comes out as it stands. It is searched as `word`, or if the model lacks that, as a stand-in. */
  private copyOf(token: Token, word: string, shape: Shape | undefined): Need {
    const chosen = shape && !this.isKnown(word) ? (this.standInFor(word, shape) ?? word) : word;
    return {
      name: `copy ${chosen}`,
      word: chosen,
      forms: [[this.ids.of(chosen)]],
      exact: true,
      written: token,
    };
  }

  private numberOf(token: SourceToken, key: string): Need | undefined {
    const { text, start, end } = token;
    const { context, ids, line } = this;
    const { numbers, source } = context;
    const surface = line.slice(start, end);
    if (context.spellsNumbers && !/\p{Nd}/u.test(surface)) return undefined;
    // The stop of an ordinal, as in der 2. Drucker, stands for an ending.
    const hasLetters = /\p{L}|\.$/u.test(text);
    if (!hasLetters && source.id(text) === UNKNOWN) return this.copyOf(token, text, shapeOfNumber(text));

    const isBare = /^\p{Nd}+$/u.test(surface) && token.spelling === undefined;
    // 3人 may become three people, and 2nd secondo.
    const touchesWord = hasLetters || (isBare && /\p{L}/u.test(line.charAt(start - 1) + line.charAt(end)));
    const mayBeWord = touchesWord && /^\d\d?$/.test(key);
    if (mayBeWord && key === '1' && !hasLetters) return undefined;
    const words = mayBeWord ? numbers.wordsFor(source.id(text)).filter((id) => numbers.maySay(id, key)) : [];
    const isPlain = (id: number): boolean => !/\p{L}/u.test(ids.text(id));
    const alike = [...numbers.withKey(key), ...(mayBeWord ? numbers.withKey(`${key}:`) : [])];
    const isRewritten = !hasLetters && !isBare;
    const forms = singles([
      ids.of(token.spelling ?? text),
      // A free 8 is not the 8th, nor 1990 the 1990s.
      ...(touchesWord || (isBare && /[°'’]/.test(line.charAt(start - 1) + line.charAt(end)))
        ? alike
        : alike.filter(isPlain)),
      ...words,
    ]);
    return { name: `number ${key}`, forms, exact: !mayBeWord, written: isRewritten ? token : undefined };
  }

  private isKnown(word: string): boolean {
    return this.context.source.id(word) !== UNKNOWN && this.context.target.id(word) !== UNKNOWN;
  }

  /** One that the clause does not hold itself. */
  private standInFor(word: string, shape: Shape): string | undefined {
    const { standIns } = this.context;
    const taken = [...this.standIns.values()];
    const isFree = (other: string): boolean =>
      this.isKnown(other) &&
      !taken.includes(other) &&
      this.tokens.every(({ text, spells }) => !text.includes(other) && spells !== other);
    const chosen =
      this.standIns.get(word) ??
      [...standIns[shape], ...(shape === 'placeholder' ? [] : standIns.number)].find(isFree);
    if (chosen) this.standIns.set(word, chosen);
    return chosen;
  }
}

export function findAtoms(
  context: AtomContext,
  tokens: readonly SourceToken[],
  line: string,
  ids: TargetIds,
): ClauseFrame {
  const finder = new AtomFinder(context, tokens, line, ids);
  const { numbers, source, notation } = context;
  const demands: Demand[] = [];
  const places = new Map<string, number>();
  const values: string[] = [];
  const atoms = tokens.map((token): Atom | undefined => {
    const need = finder.needOf(token);
    if (!need) {
      const own = token.spells ?? numberKey(token.text, notation);
      values.push(...(own ? [own] : []), ...numbers.valuesOf(source.id(token.text)));
      return undefined;
    }
    const { name, word = token.text, forms, exact, written } = need;
    const demand = places.get(name) ?? demands.push({ forms: [], exact }) - 1;
    places.set(name, demand);
    const all = [...demands[demand].forms, ...forms];
    demands[demand].forms = [...new Map(all.map((form) => [form.join(), form])).values()];
    return { word, copy: token.term ? ids.of(token.text) : forms[0][0], demand, written };
  });
  // A number that the source also spells out may come out a second time.
  for (const value of values) {
    const demand = places.get(`number ${value}`);
    if (demand !== undefined && tokens.some(({ spells }) => spells === value)) demands[demand].exact = false;
  }
  return { demands, atoms, licensed: numbers.licensedBy(values) };
}
