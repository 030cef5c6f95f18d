/** `tsuji/lm`: n-gram language models of text that is already split into words by spaces. */
import { UserError } from '../base/errors.ts';
import { pack, unpack } from '../base/packed.ts';
import { SequenceList } from '../base/sequences.ts';
import { type ArpaOptions, readArpa, writeArpa } from '../formats/lm/arpa.ts';
import { inputName } from '../io/text-file.ts';
import { isSealed, readSealed, writeSealed } from '../io/sealed-file.ts';
import { readWeb1t, type Web1tOptions } from '../formats/lm/web1t.ts';
import { estimateKneserNey } from '../lm/kneser-ney.ts';
import { NgramModel, type NgramModelFields } from '../lm/ngram-model.ts';
import { checkOrder, DEFAULT_ORDER } from '../lm/ngram-trie.ts';
import {
  addScores,
  type Evaluation,
  evaluation,
  NO_TEXT,
  scoreSentence,
  type TextScore,
} from '../lm/perplexity.ts';
import { splitWords } from '../lm/split-words.ts';
import { Vocabulary, type VocabularyFields } from '../text/vocabulary.ts';

export { UserError };
export type { Evaluation, TextScore };

/** One sentence an item. */
export type LineSource = Iterable<string> | AsyncIterable<string>;

export interface TrainOptions {
  /** The length of the longest n-grams: 1 to 16, and 5 unless given. */
  order?: number;
  onWarning?: (message: string) => void;
}

export interface CountsOptions extends Omit<Web1tOptions, 'allWords'> {
  /** Text whose words are the only ones to keep. */
  vocabulary?: LineSource;
}

export type LoadOptions = ArpaOptions;

const FILE_KIND = 'language model';
const FILE_FORMAT = 1;
const ARPA_NAME = /\.arpa(?:\.gz)?$/i;

function checkLines(lines: LineSource): void {
  // A string is iterable too, and would pass for sentences of one character.
  if (typeof lines === 'string')
    throw new UserError('give the lines as an array or a stream, not one string');
}

export class LanguageModel {
  private readonly fields: NgramModelFields;
  private readonly vocabulary: Vocabulary;
  private readonly model: NgramModel;

  private constructor(fields: NgramModelFields, vocabulary: Vocabulary) {
    this.fields = fields;
    this.vocabulary = vocabulary;
    this.model = new NgramModel(fields);
  }

  /** Estimates an interpolated modified Kneser-Ney model. */
  static async train(lines: LineSource, options: TrainOptions = {}): Promise<LanguageModel> {
    const { order = DEFAULT_ORDER, onWarning } = options;
    checkOrder(order);
    checkLines(lines);
    const vocabulary = new Vocabulary();
    const sentences = new SequenceList();
    for await (const line of lines) {
      for (const word of splitWords(line)) sentences.items.push(vocabulary.add(word));
      sentences.close();
    }
    const { model, warnings } = estimateKneserNey(sentences.view(), order);
    for (const warning of warnings) onWarning?.(warning);
    return new LanguageModel(model, vocabulary);
  }

  /** Builds a stupid-backoff model from a folder of counts in Web 1T's format. */
  static async fromCounts(folder: string, options: CountsOptions = {}): Promise<LanguageModel> {
    const { vocabulary: lines = [] } = options;
    checkLines(lines);
    const vocabulary = new Vocabulary();
    for await (const line of lines) for (const word of splitWords(line)) vocabulary.add(word);
    const fields = await readWeb1t(folder, vocabulary, { ...options, allWords: !options.vocabulary });
    return new LanguageModel(fields, vocabulary);
  }

  /** Opens a binary file or an ARPA file, gzipped or not, whatever its name. */
  static async load(path: string, options: LoadOptions = {}): Promise<LanguageModel> {
    if (!(await isSealed(path))) {
      const vocabulary = new Vocabulary();
      const fields = await readArpa(path, vocabulary, options).catch((error: unknown) => {
        if (!(error instanceof UserError) || ARPA_NAME.test(path)) throw error;
        const name = inputName(path);
        throw new UserError(
          `${name} is not a binary tsuji ${FILE_KIND}, and as ARPA it fails: ${error.message}`,
        );
      });
      return new LanguageModel(fields, vocabulary);
    }
    const { units, starts, slots, ...fields } = unpack(
      await readSealed<NgramModelFields & VocabularyFields>(path, FILE_KIND, FILE_FORMAT),
    );
    return new LanguageModel(fields, new Vocabulary({ units, starts, slots }));
  }

  /** How many n-grams there are of each length, from 1 to the order. */
  get counts(): readonly number[] {
    return this.fields.counts;
  }

  /** Writes ARPA if `path` ends in `.arpa` or `.arpa.gz`, and otherwise the binary format. */
  async save(path: string): Promise<void> {
    if (ARPA_NAME.test(path)) return writeArpa(path, this.fields, this.vocabulary);
    await writeSealed(path, FILE_KIND, FILE_FORMAT, pack({ ...this.fields, ...this.vocabulary.fields() }));
  }

  /** Scores a whole sentence, with its end. */
  score(line: string): TextScore {
    const words = splitWords(line).map((word) => this.vocabulary.id(word));
    return scoreSentence(this.model, words);
  }

  async evaluate(lines: LineSource): Promise<Evaluation> {
    checkLines(lines);
    let total = NO_TEXT;
    for await (const line of lines) total = addScores(total, this.score(line));
    if (total.tokens === 0) throw new UserError('there are no lines to score');
    return evaluation(total);
  }
}
