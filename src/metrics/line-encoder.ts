import { UserError } from '../base/errors.ts';
import { primaryLanguage } from '../text/languages/language-code.ts';
import { Vocabulary } from '../text/vocabulary.ts';
import type { TextMetric, Thesaurus, Words } from './metric.ts';
import { characters, type Tokenize } from './tokenizers.ts';

export interface TextOptions {
  lowercase?: boolean;
  /** If false, everything but letters, digits, underscores and apostrophes becomes a space. */
  punctuation?: boolean;
  /** The code of the translations' language, for METEOR's stems; `en` unless given. */
  language?: string;
  thesaurus?: Thesaurus;
}

interface Tokenizer {
  name: string;
  tokenize: Tokenize;
}

/** Turns lines into the ids that one metric compares. */
export class LineEncoder {
  readonly words: Words;
  private readonly definition: TextMetric;
  private readonly tokenizer: Tokenizer;
  private readonly lowercase: boolean;
  private readonly punctuation: boolean;
  private readonly vocabulary = new Vocabulary();

  constructor(definition: TextMetric, tokenizer: Tokenizer, options: TextOptions) {
    const { lowercase = false, punctuation = true, language = 'en', thesaurus } = options;
    if (!/^[a-z]{2,3}$/.test(primaryLanguage(language))) {
      throw new UserError(`"${language}" is not a language code. Give one such as en, de or pt-BR`);
    }
    if (thesaurus && thesaurus.language !== primaryLanguage(language)) {
      throw new UserError(
        `there are synonyms only for ${thesaurus.language}. Score ${language} without them`,
      );
    }
    this.words = { language, thesaurus, spell: (id) => this.vocabulary.word(id) };
    this.definition = definition;
    this.tokenizer = tokenizer;
    this.lowercase = lowercase;
    this.punctuation = punctuation;
  }

  /** `owner` is what a message calls the lines. */
  encode(lines: readonly string[], index: number, owner: string): Int32Array {
    const { label, unit, longest = Infinity } = this.definition;
    let text = this.lowercase ? lines[index].toLowerCase() : lines[index];
    // Marks stay: in many scripts they are the vowels.
    if (!this.punctuation) text = text.replace(/[^\p{L}\p{M}\p{N}_']/gu, ' ');
    const tokens = unit === 'word' ? this.tokenizer.tokenize(text) : characters(text);
    if (tokens.length > longest) {
      const problem = `line ${index + 1} of ${owner} has ${tokens.length} words, and ${label} takes ${longest}`;
      throw new UserError(`${problem} at most. Put each sentence on a line of its own`);
    }
    return new Int32Array(tokens.map((token) => this.vocabulary.add(token)));
  }

  /** The fields of a signature that say how text is read and matched. */
  signature(): string[] {
    const { definition, punctuation } = this;
    return [
      `case:${this.lowercase || definition.caseless ? 'lc' : 'mixed'}`,
      ...(punctuation ? [] : ['punct:no']),
      definition.settings(this.tokenizer.name, { ...this.words, punctuation }),
    ];
  }
}
