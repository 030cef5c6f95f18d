import { LetterCase } from './casing/letter-case.ts';
import { keepTrademarks } from './casing/names.ts';
import { Truecaser, type TruecaserFields } from './casing/truecaser.ts';
import type { TextSettings } from './settings.ts';
import { breakStrength, isLowerCaseFragment } from './tokens/breaks.ts';
import { knownEndMark, toKnownForms } from './tokens/known-forms.ts';
import { dropMarks, keptTokens } from './tokens/marks.ts';
import { type Range, surfaceOf, type Token, type Tokenizer } from './tokens/token.ts';
import { loadTokenizer } from './tokens/tokenizer.ts';
import { MarkJoiner, type WordMarks } from './tokens/word-marks.ts';
import { SENTENCE_START, UNKNOWN, Vocabulary, type VocabularyFields } from './vocabulary.ts';
import { WordCutter, type WordPartFields } from './word-parts/word-parts.ts';
import { bracketTouches } from './writing/brackets.ts';
import { partSigns, standsApart } from './writing/placeholder-spacing.ts';
import { signTouches } from './writing/signs.ts';
import { Spacing, type SpacingFields } from './writing/spacing.ts';
import { Spelling, type SpellingFields } from './writing/spelling.ts';

/** A pretokenised side has only its vocabulary, and only a truecased side has a truecaser. */
export interface TextModelFields
  extends VocabularyFields, Partial<SpellingFields & SpacingFields & TruecaserFields & WordPartFields> {
  settings: TextSettings;
  /** 1 for each word that is a placeholder. */
  placeholders?: Uint8Array;
  wordMarks?: WordMarks;
}

interface SpeltWord {
  id: number;
  text: string;
  spelling: string;
  copy?: Token;
}

/** A value that was rewritten with a word, as 3月 is, would run into the letter or digit beside it. */
const joinsNewWord = (left: SpeltWord, right: SpeltWord): boolean =>
  [left, right].some(({ copy }) => copy?.value && /\p{L}/u.test(copy.spelling ?? '')) &&
  /^[\p{L}\p{N}]{2}/u.test(left.spelling.slice(-1) + right.spelling);

/** One side of a model: how that side's corpus is read, and how its words are written. */
export class TextModel {
  readonly vocabulary: Vocabulary;
  readonly settings: TextSettings;
  /** Only if it reads rare words as stems and affixes. */
  readonly cutter?: WordCutter;
  private readonly tokenize: Tokenizer;
  private readonly style?: { spelling: Spelling; spacing: Spacing };
  private readonly truecaser?: Truecaser;
  private readonly joiner: MarkJoiner;

  private constructor(fields: TextModelFields, tokenize: Tokenizer) {
    const { settings } = fields;
    this.vocabulary = new Vocabulary(fields);
    this.settings = settings;
    this.tokenize = tokenize;
    this.joiner = new MarkJoiner(fields.wordMarks);
    if (settings.pretokenized) return;
    const learnt = fields as Required<TextModelFields>;
    if (fields.partUses) this.cutter = new WordCutter(learnt, this.vocabulary);
    this.style = { spelling: new Spelling(learnt), spacing: new Spacing(learnt) };
    if (settings.case === 'truecase') {
      this.truecaser = new Truecaser(learnt, this.vocabulary, new LetterCase(settings.language));
    }
  }

  static async load(fields: TextModelFields): Promise<TextModel> {
    return new TextModel(fields, await loadTokenizer(fields.settings));
  }

  /** Most of its words are in a script without spaces. */
  get unspaced(): boolean {
    return !!this.style?.spacing.unspaced;
  }

  /** In its corpus, a capital inside a sentence mostly means a name. */
  get marksNames(): boolean {
    return !!this.truecaser?.marksNames;
  }

  /** Tokenises and truecases as in training. A token may be outside the vocabulary. */
  read(line: string, keep?: readonly Range[]): Token[] {
    return this.inParts(this.readWords(line, keep));
  }

  /** The same, with every word whole. */
  readWords(line: string, keep?: readonly Range[]): Token[] {
    return dropMarks(this.readWithMarks(line, keep), this.settings);
  }

  /** The tokens of `read`, cut where sentences end, even if the marks are dropped. No sentence is empty. */
  readSentences(line: string, keep?: readonly Range[]): Token[][] {
    const tokens = this.readWithMarks(line, keep);
    const isKept = keptTokens(tokens, this.settings);
    const sentences: Token[][] = [[]];
    tokens.forEach((token, at) => {
      if (isKept(at)) sentences[sentences.length - 1].push(token);
      if (
        !this.settings.wholeLines &&
        breakStrength(tokens, at) === 2 &&
        !this.truecaser?.abbreviates(tokens, at)
      )
        sentences.push([]);
    });
    return sentences.filter((sentence) => sentence.length > 0).map((sentence) => this.inParts(sentence));
  }

  /**
   * Words to text. A number is an id in the vocabulary; a token is copied from `source`, the line being
   * translated. `ranges[i]` is the range of word i in `text`. A fragment gets no capital at its start.
   */
  write(
    words: readonly (number | Token)[],
    source: string,
    isFragment = isLowerCaseFragment(source),
  ): { text: string; ranges: [number, number][] } {
    const spelt: SpeltWord[] = [];
    for (const word of words) spelt.push(this.spell(word, spelt.at(-1)?.id ?? SENTENCE_START, source));
    this.truecaser?.capitalize(spelt, isFragment);
    const ranges: [number, number][] = [];
    let text = '';
    let previous: SpeltWord | undefined;
    let isApart = false;
    for (const word of spelt) {
      // A clause space is no more than a gap.
      isApart ||= word.spelling === ' ';
      if (word.spelling === '' || word.spelling === ' ' || this.sharesStop(previous, word)) {
        ranges.push([text.length, text.length]);
        continue;
      }
      if (previous && (isApart || !this.touch(previous, word, source))) text += ' ';
      ranges.push([text.length, text.length + word.spelling.length]);
      text += word.spelling;
      [previous, isApart] = [word, false];
    }
    return partSigns({ text, ranges }, source);
  }

  private inParts(tokens: Token[]): Token[] {
    return this.cutter?.cutTokens(tokens) ?? tokens;
  }

  private readWithMarks(line: string, keep?: readonly Range[]): Token[] {
    let tokens = this.tokenize(line, keep);
    if (this.settings.pretokenized) return tokens;
    const { joiner, truecaser } = this;
    if (truecaser) tokens = joiner.joinTokens(tokens, truecaser);
    tokens = keepTrademarks(tokens, line);
    truecaser?.truecase(tokens);
    return toKnownForms(tokens, line, this.vocabulary);
  }

  private spell(word: number | Token, previous: number, source: string): SpeltWord {
    const { style, vocabulary } = this;
    if (typeof word === 'number') {
      const text = vocabulary.word(word);
      return { id: word, text, spelling: style ? style.spelling.ofWord(word, text, previous) : text };
    }
    const endMark = style && !word.verbatim && knownEndMark(word.text, vocabulary);
    if (endMark && vocabulary.id(word.text) === UNKNOWN)
      return this.spell(vocabulary.id(endMark), previous, source);
    const spelling =
      style && !word.verbatim
        ? style.spelling.ofCopy(word, source, style.spacing.unspaced)
        : surfaceOf(word, source);
    return { id: vocabulary.id(word.text), text: word.text, spelling, copy: word };
  }

  /** The full stop of an abbreviation also ends its sentence. */
  private sharesStop(left: SpeltWord | undefined, right: SpeltWord): boolean {
    return !!this.style && !right.copy && right.spelling === '.' && /\p{L}\.$/u.test(left?.spelling ?? '');
  }

  private touch(left: SpeltWord, right: SpeltWord, source: string): boolean {
    if (!this.style) return false;
    const atBracket = bracketTouches(left, right, source, !this.unspaced);
    if (left.copy && left.copy.end === right.copy?.start)
      return atBracket ?? (this.unspaced || !joinsNewWord(left, right));
    // A tag clings to what it encloses, if it did so in the source.
    if (left.copy && /^<[^/].*[^/]>$|^<\w>$/.test(left.text) && /\S/.test(source.charAt(left.copy.end)))
      return true;
    if (right.copy && right.text.startsWith('</') && /\S/.test(source.charAt(right.copy.start - 1)))
      return true;
    if (standsApart(left, right, source)) return false;
    return (
      atBracket ??
      signTouches(left.spelling, right.spelling, source) ??
      this.style.spacing.touch(left, right, !!(left.copy ?? right.copy))
    );
  }
}
