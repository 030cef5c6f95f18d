/** One 5-gram model in KenLM's probing table and in tsuji's trie, asked for each word of another text in turn. */
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { sum } from '#internal/base/lists';
import { unpack } from '#internal/base/packed';
import { toSequences } from '#internal/base/sequences';
import { readSealed } from '#internal/io/sealed-file';
import { estimateKneserNey } from '#internal/lm/kneser-ney';
import { NARROW } from '#internal/lm/layout';
import { NgramModel, type NgramModelFields } from '#internal/lm/ngram-model';
import { splitWords } from '#internal/lm/split-words';
import { SENTENCE_END, Vocabulary, type VocabularyFields } from '#internal/text/vocabulary';
import { lines, printRow } from '../setup.ts';
import { peer, type Setting, timed, TSUJI } from './programs.ts';

const REPEATS = 5;

/** Of CPU time, as KenLM reports it. */
function nanosecondsPerWord(model: NgramModel, words: Int32Array): number {
  const began = process.cpuUsage();
  let total = 0;
  for (let at = 0, state = model.startState; at < words.length; at++) {
    total += model.score(state, words[at]);
    state = words[at] === SENTENCE_END ? model.startState : model.state;
  }
  if (!(total < 0)) throw new Error('the scores are not log probabilities');
  const { user, system } = process.cpuUsage(began);
  return (1000 * (user + system)) / words.length;
}

/** `text` and `queries` are gzipped files among the data. */
export async function compareLookUps({ data, work }: Setting, text: string, queries: string): Promise<void> {
  const [pack, benchmark] = ['build_binary', 'kenlm_benchmark'].map((name) => peer('KENLM', name));
  const at = (name: string): string => join(work, `${text.replaceAll('/', '-')}.${name}`);
  const unzipped = (name: string): string => gunzipSync(readFileSync(join(data, name))).toString();
  if (!existsSync(at('ids'))) {
    writeFileSync(at('text'), unzipped(text));
    writeFileSync(at('queries'), unzipped(queries).repeat(REPEATS));
    await timed(work, [...TSUJI, 'lm', 'train', at('text'), '--out', at('own')]);
    await timed(work, [...TSUJI, 'lm', 'convert', at('own'), at('arpa')]);
    await timed(work, [pack, at('arpa'), at('probing')]);
    await timed(work, [benchmark, 'vocab', at('probing')], { input: at('queries'), output: at('ids') });
  }
  const fields = unpack(
    await readSealed<NgramModelFields & VocabularyFields>(at('own'), 'language model', Infinity),
  );
  const vocabulary = new Vocabulary(fields);
  const sentencesOf = (name: string): number[][] =>
    lines(at(name)).map((line) => splitWords(line).map((word) => vocabulary.id(word)));
  const words = Int32Array.from(sentencesOf('queries').flatMap((ids) => [...ids, SENTENCE_END]));
  const ngrams = sum(fields.counts);
  const report = (name: string, nanoseconds: number, bytes: number): void =>
    printRow([name, ngrams, nanoseconds.toFixed(0), (bytes / ngrams).toFixed(1)]);
  const reportOwn = (name: string, own: NgramModelFields): void =>
    report(name, nanosecondsPerWord(new NgramModel(own), words), own.cells.byteLength);

  printRow(['Program', 'N-grams', 'Look-up ns', 'Bytes an n-gram'], true);
  await timed(work, [benchmark, 'query', at('probing')], { input: at('ids'), output: at('said') });
  const seconds = Number(/CPU_per_query:\s*(\S+)/.exec(readFileSync(at('said'), 'utf8'))?.[1]);
  report('KenLM, probing', 1e9 * seconds, statSync(at('probing')).size);
  reportOwn('tsuji', fields);
  if (vocabulary.size > NARROW.wordMask) return;
  const { model } = estimateKneserNey(toSequences(sentencesOf('text')), fields.counts.length, {
    rounded: true,
  });
  reportOwn('tsuji, rounded', model);
}
