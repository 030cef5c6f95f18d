/** Reads n-gram counts in the format of Web 1T (Brants and Franz 2006), as a stupid-backoff model. */
import { errorAt, UserError } from '../../base/errors.ts';
import type { NgramModelFields } from '../../lm/ngram-model.ts';
import { checkOrder, DEFAULT_ORDER } from '../../lm/ngram-trie.ts';
import { splitWords } from '../../lm/split-words.ts';
import { StupidBackoffBuilder } from '../../lm/stupid-backoff.ts';
import { SENTENCE_END, SENTENCE_START, UNKNOWN, type Vocabulary } from '../../text/vocabulary.ts';
import { readLines } from '../../io/lines.ts';
import type { ReadOptions } from '../../io/text-file.ts';
import { findWeb1tFiles } from './web1t-folder.ts';

export { isWeb1tFolder } from './web1t-folder.ts';

export interface Web1tOptions extends ReadOptions {
  /** The longest n-grams to read, if the folder has them; 5 unless given. */
  order?: number;
  /** Leaves out the n-grams of two or more words that have a lower count. */
  minCount?: number;
  /** Adds the folder's words to the vocabulary, so that no n-gram is left out for its words. */
  allWords?: boolean;
  /** The most n-grams to keep before refusing. */
  limit?: number;
}

const MAX_NGRAMS = 200_000_000;
const MARKERS = new Map([
  ['<S>', SENTENCE_START],
  ['</S>', SENTENCE_END],
  ['<UNK>', UNKNOWN],
]);
const COUNT = /^0*[1-9]\d{0,14}$/;

/** Calls `take` with the words and count of each line. A problem that it returns is reported at that line. */
async function readCounts(
  path: string,
  length: number,
  options: ReadOptions,
  take: (words: string[], count: number) => string | undefined,
): Promise<void> {
  const expected = `expected ${length > 0 ? `a ${length}-gram, a tab and ` : ''}a whole count above zero`;
  let lineNumber = 0;
  let isEmpty = true;
  for await (const lines of readLines(path, options)) {
    for (const line of lines) {
      lineNumber++;
      const words = splitWords(line);
      const count = words.pop();
      if (count === undefined) continue;
      const problem = words.length === length && COUNT.test(count) ? take(words, Number(count)) : expected;
      if (problem) throw errorAt(path, lineNumber, problem);
      isEmpty = false;
    }
  }
  if (isEmpty) throw errorAt(path, 1, `${expected}, but the file is empty`);
}

async function sumCounts(path: string, length: number, options: ReadOptions): Promise<number> {
  let total = 0;
  await readCounts(path, length, options, (_, count) => void (total += count));
  return total;
}

function addNgram(
  builder: StupidBackoffBuilder,
  words: string[],
  ids: number[],
  count: number,
): string | undefined {
  const unlisted = ids.length > 1 ? ids.findIndex((id) => !builder.knows(id)) : -1;
  if (unlisted >= 0) return `the word "${words[unlisted]}" is not among the 1-grams`;
  const most = builder.historyCount(ids);
  if (count <= most) return builder.add(ids, count) ? undefined : `"${words.join(' ')}" is listed twice`;
  const history = ids.length > 1 ? `"${words.slice(0, -1).join(' ')}"` : 'all words in 1gms/total';
  if (most === 0) return `${history} is not among the ${ids.length - 1}-grams, so some of those are missing`;
  return `the count ${count} is above the ${most} of ${history}`;
}

/** Keeps the n-grams whose words are all in `vocabulary`. Those with `<UNK>` are left out too. */
export async function readWeb1t(
  folder: string,
  vocabulary: Vocabulary,
  options: Web1tOptions = {},
): Promise<NgramModelFields> {
  const { order = DEFAULT_ORDER, minCount = 1, allWords = false, limit = MAX_NGRAMS } = options;
  checkOrder(order);
  const files = await findWeb1tFiles(folder, order);
  const [[unigrams]] = files.counts;
  const total = await (files.total ? sumCounts(files.total, 0, options) : sumCounts(unigrams, 1, options));
  const builder = new StupidBackoffBuilder(files.counts.length, total);
  const idOf = (word: string): number =>
    MARKERS.get(word) ?? (allWords ? vocabulary.add(word) : vocabulary.id(word));
  const tooMany = `a model from counts holds at most ${limit.toLocaleString('en')} n-grams. Use a lower order, a smaller vocabulary or a higher minimum count`;
  let kept = 0;
  const take = (words: string[], count: number): string | undefined => {
    if (words.length > 1 && count < minCount) return undefined;
    const ids = words.map(idOf);
    if (ids.includes(UNKNOWN)) return undefined;
    return ++kept > limit ? tooMany : addNgram(builder, words, ids, count);
  };

  await readCounts(unigrams, 1, options, take);
  if (!builder.knows(SENTENCE_START) || !builder.knows(SENTENCE_END)) {
    throw new UserError(`${unigrams} lacks <S> or </S>. Count with these sentence boundaries, in capitals`);
  }
  if (kept === 2)
    throw new UserError(`${unigrams} has no word of the vocabulary. Is it in the same language?`);
  for (let length = 2; length <= files.counts.length; length++) {
    for (const path of files.counts[length - 1]) await readCounts(path, length, options, take);
  }
  return builder.finish();
}
