/** The ARPA text format for backoff models, as SRILM and KenLM read and write it. Its logarithms are base 10. */
import { pipeline, Readable } from 'node:stream';
import { createGzip } from 'node:zlib';
import { errorAt, UserError } from '../../base/errors.ts';
import { range } from '../../base/lists.ts';
import { NgramModel, type NgramModelFields } from '../../lm/ngram-model.ts';
import { LOG_ZERO, MAX_ORDER } from '../../lm/ngram-trie.ts';
import { packNgrams } from '../../lm/pack-ngrams.ts';
import { splitWords } from '../../lm/split-words.ts';
import { TrieBuilder } from '../../lm/trie-builder.ts';
import { SENTENCE_END, SENTENCE_START, UNKNOWN, type Vocabulary } from '../../text/vocabulary.ts';
import { writeAtomically } from '../../io/atomic-file.ts';
import { readLines } from '../../io/lines.ts';
import type { Permissions } from '../../io/permissions.ts';
import { inputName, type ReadOptions } from '../../io/text-file.ts';

/** By id. */
const MARKERS = Object.assign([] as string[], {
  [UNKNOWN]: '<unk>',
  [SENTENCE_START]: '<s>',
  [SENTENCE_END]: '</s>',
});
/** A word of this form is written with one more backslash. */
const LIKE_A_MARKER = /^\\*<(?:unk|s|\/s)>$/;
/** What KenLM gives to unknown words when the file does not say. */
const MISSING_UNKNOWN_LOG10 = -100;
const CHUNK_LENGTH = 1 << 16;

export interface ArpaOptions extends ReadOptions {
  onWarning?: (message: string) => void;
}

/** Takes the lines of a file one at a time. */
class ArpaParser {
  private readonly name: string;
  private readonly vocabulary: Vocabulary;
  private lineNumber = 0;
  private part: 'preamble' | 'counts' | 'ngrams' | 'end' = 'preamble';
  private readonly counts: number[] = [];
  private builder = new TrieBuilder(0);
  /** The n-gram being read; as long as those of the current section. */
  private words = new Int32Array(0);
  private listed = 0;
  /** Older toolkits write the marker in capitals. Beside `<unk>`, that is an ordinary word. */
  private capitalUnknown?: { logProbability: number; backoff: number; isMarker: boolean };

  constructor(name: string, vocabulary: Vocabulary) {
    this.name = name;
    this.vocabulary = vocabulary;
  }

  read(line: string): void {
    this.lineNumber++;
    const fields = splitWords(line);
    if (fields.length === 0) return;
    if (this.part === 'preamble') {
      if (fields.length === 1 && fields[0].toLowerCase() === '\\data\\') this.part = 'counts';
    } else if (this.part === 'end') {
      throw this.error('there is more text after \\end\\. A file holds one model');
    } else if (fields[0].startsWith('\\')) {
      this.readHeading(fields.join(' ').toLowerCase());
    } else if (this.part === 'counts') {
      this.readCount(fields.join(''));
    } else {
      this.readNgram(fields);
    }
  }

  finish({ onWarning }: ArpaOptions): NgramModelFields {
    if (this.part === 'preamble') {
      throw new UserError(`${this.name} has no \\data\\ line, which begins a model in ARPA format`);
    }
    if (this.part !== 'end') throw this.error('the file ends before \\end\\, so it is probably cut short');
    if (!this.builder.hasUnigram(UNKNOWN)) {
      onWarning?.(
        `${this.name} has no <unk>, so unknown words get log10 probability ${MISSING_UNKNOWN_LOG10}`,
      );
      this.builder.add([UNKNOWN], MISSING_UNKNOWN_LOG10 * Math.LN10, 0);
    }
    return packNgrams(this.builder.finish());
  }

  private readCount(text: string): void {
    const length = this.counts.length + 1;
    const match = /^ngram(\d+)=(\d+)$/i.exec(text);
    if (Number(match?.[1]) !== length) throw this.error(`expected "ngram ${length}=" and a count`);
    if (length > MAX_ORDER) throw this.error(`the order of a language model is at most ${MAX_ORDER}`);
    this.counts.push(Number(match?.[2]));
  }

  private readHeading(heading: string): void {
    const { length } = this.words;
    if (this.counts.length === 0) throw this.error('expected "ngram 1=" and a count');
    if (length === 0) this.builder = new TrieBuilder(this.counts.length);
    else this.endSection(length);
    const expected = length < this.counts.length ? `\\${length + 1}-grams:` : '\\end\\';
    if (heading !== expected) throw this.error(`expected ${expected}`);
    this.part = length < this.counts.length ? 'ngrams' : 'end';
    this.words = new Int32Array(length + 1);
    this.listed = 0;
  }

  private endSection(length: number): void {
    const promised = this.counts[length - 1];
    if (this.listed !== promised) {
      throw this.error(
        `${this.listed} ${length}-grams come before this line, but the header says ${promised}`,
      );
    }
    if (length > 1) return;
    for (const marker of [SENTENCE_START, SENTENCE_END]) {
      if (this.builder.hasUnigram(marker)) continue;
      throw this.error(`the 1-grams lack ${MARKERS[marker]}. Build the model with sentence boundaries`);
    }
    const capital = this.capitalUnknown;
    if (!capital) return;
    capital.isMarker = !this.builder.hasUnigram(UNKNOWN);
    this.builder.add([this.idOf('<UNK>')], capital.logProbability, capital.backoff);
  }

  private readNgram(fields: string[]): void {
    const { words, builder } = this;
    const { length } = words;
    if (fields.length <= length || fields.length > length + 2) {
      throw this.error(`expected a log probability, a ${length}-gram and perhaps a backoff weight`);
    }
    const logProbability = this.logarithm(fields[0]);
    if (logProbability > 0) throw this.error(`the log probability ${fields[0]} is above zero`);
    const backoff = fields.length > length + 1 ? this.logarithm(fields[length + 1]) : 0;
    this.listed++;
    if (length === 1 && fields[1] === '<UNK>' && !this.capitalUnknown) {
      this.capitalUnknown = { logProbability, backoff, isMarker: false };
      return;
    }
    for (let at = 0; at < length; at++) {
      words[at] = this.idOf(fields[at + 1]);
      if (length > 1 && !builder.hasUnigram(words[at])) {
        throw this.error(`the word "${fields[at + 1]}" is not among the 1-grams`);
      }
    }
    if (!builder.add(words, logProbability, backoff)) {
      throw this.error(`"${fields.slice(1, length + 1).join(' ')}" is listed twice`);
    }
  }

  private idOf(spelling: string): number {
    if (!spelling.endsWith('>')) return this.vocabulary.add(spelling);
    if (spelling === '<UNK>' && this.capitalUnknown?.isMarker) return UNKNOWN;
    if (!LIKE_A_MARKER.test(spelling)) return this.vocabulary.add(spelling);
    return spelling.startsWith('\\') ? this.vocabulary.add(spelling.slice(1)) : MARKERS.indexOf(spelling);
  }

  private logarithm(text: string): number {
    const value = Math.fround(Number(text) * Math.LN10);
    if (Number.isFinite(value)) return value;
    if (value < 0 || /^-inf(?:inity)?$/i.test(text)) return LOG_ZERO;
    throw this.error(`expected a number such as -1.25, not "${text}"`);
  }

  private error(problem: string): UserError {
    return errorAt(this.name, this.lineNumber, problem);
  }
}

/** Reads a model, gzipped or not, and adds its words to `vocabulary`. */
export async function readArpa(
  path: string,
  vocabulary: Vocabulary,
  options: ArpaOptions = {},
): Promise<NgramModelFields> {
  const parser = new ArpaParser(inputName(path), vocabulary);
  for await (const lines of readLines(path, options)) for (const line of lines) parser.read(line);
  return parser.finish(options);
}

function spell(vocabulary: Vocabulary, id: number): string {
  if (id < MARKERS.length) return MARKERS[id];
  const word = vocabulary.word(id);
  if (splitWords(word)[0] !== word) {
    throw new UserError(`ARPA files cannot hold the word ${JSON.stringify(word)}, as spaces separate words`);
  }
  return LIKE_A_MARKER.test(word) ? `\\${word}` : word;
}

/** To seven decimal places, which is about what a 32-bit float holds. */
const log10 = (logarithm: number): number => Math.round((logarithm / Math.LN10) * 1e7) / 1e7;

function* arpaText(model: NgramModelFields, vocabulary: Vocabulary): Generator<string> {
  const { counts } = model;
  const spellings = new Array<string | undefined>(vocabulary.size);
  const spelling = (id: number): string => (spellings[id] ??= spell(vocabulary, id));
  let text = `\\data\\\n${counts.map((count, level) => `ngram ${level + 1}=${count}\n`).join('')}`;
  for (const level of range(counts.length)) {
    text += `\n\\${level + 1}-grams:\n`;
    for (const { words, logProbability, backoff } of new NgramModel(model).ngrams(level + 1)) {
      const ending = level + 1 < counts.length ? `\t${log10(backoff)}\n` : '\n';
      text += `${log10(logProbability)}\t${words.map(spelling).join(' ')}${ending}`;
      if (text.length < CHUNK_LENGTH) continue;
      yield text;
      text = '';
    }
  }
  yield `${text}\n\\end\\\n`;
}

/** Gzipped if `path` ends in `.gz`. */
export async function writeArpa(
  path: string,
  model: NgramModelFields,
  vocabulary: Vocabulary,
  limit?: Permissions,
): Promise<void> {
  const text = arpaText(model, vocabulary);
  // A failure of the pipeline also surfaces where its last stream is read.
  const gzipped = (): Readable => pipeline(Readable.from(text), createGzip(), () => undefined);
  await writeAtomically(path, /\.gz$/i.test(path) ? gzipped() : text, limit);
}
