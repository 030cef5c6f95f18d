import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { sum } from '#internal/base/lists';
import { unpack } from '#internal/base/packed';
import { readSealed } from '#internal/io/sealed-file';
import { NgramModel, type NgramModelFields } from '#internal/lm/ngram-model';
import { splitWords } from '#internal/lm/split-words';
import { SENTENCE_END, Vocabulary, type VocabularyFields } from '#internal/text/vocabulary';
import { LanguageModel } from 'tsuji/lm';
import { lines, printRow } from '../setup.ts';
import { peer, type Setting, timed, TSUJI } from './programs.ts';

const REPEATS = 5;

function nanosecondsPerWord(model: NgramModel, words: Int32Array): number {
  const began = performance.now();
  let total = 0;
  for (let at = 0, state = model.startState; at < words.length; at++) {
    total += model.score(state, words[at]);
    state = words[at] === SENTENCE_END ? model.startState : model.state;
  }
  if (!(total < 0)) throw new Error('the scores are not log probabilities');
  return (1e6 * (performance.now() - began)) / words.length;
}

export async function compareLanguageModels({ data, work }: Setting): Promise<void> {
  const [lmplz, pack, query, benchmark] = ['lmplz', 'build_binary', 'query', 'kenlm_benchmark'].map((name) =>
    peer('MOSES', `bin/${name}`),
  );
  const at = (name: string): string => join(work, `lm.${name}`);
  const unzipped = (name: string): string =>
    gunzipSync(readFileSync(join(data, 'kyoto-ja-en', name))).toString();
  const test = join(data, 'kyoto-ja-en/test.en');
  writeFileSync(at('text'), unzipped('more.en.gz'));
  writeFileSync(at('queries'), unzipped('train.en.gz').repeat(REPEATS));
  const found = (pattern: RegExp): number => Number(pattern.exec(readFileSync(at('said'), 'utf8'))?.[1]);

  const steps = [
    await timed(work, [lmplz, '-o', '5', '-S', '2G', '-T', work], { input: at('text'), output: at('arpa') }),
    await timed(work, [pack, at('arpa'), at('probing')]),
  ];
  await timed(work, [query, '-v', 'summary', at('probing')], { input: test, output: at('said') });
  const theirPerplexity = found(/including OOVs:\s*(\S+)/);
  await timed(work, [benchmark, 'vocab', at('probing')], { input: at('queries'), output: at('ids') });
  await timed(work, [benchmark, 'query', at('probing')], { input: at('ids'), output: at('said') });
  const theirLookUp = 1e9 * found(/CPU_per_query:\s*(\S+)/);

  const own = await timed(work, [...TSUJI, 'lm', 'train', at('text'), '--out', at('own')]);
  const { perplexity } = await (await LanguageModel.load(at('own'))).evaluate(lines(test));
  const fields = unpack(
    await readSealed<NgramModelFields & VocabularyFields>(at('own'), 'language model', Infinity),
  );
  const vocabulary = new Vocabulary(fields);
  const words = lines(at('queries')).flatMap((line) => [
    ...splitWords(line).map((word) => vocabulary.id(word)),
    SENTENCE_END,
  ]);
  const lookUp = nanosecondsPerWord(new NgramModel(fields), Int32Array.from(words));

  const bytes = (name: string): string => (statSync(at(name)).size / sum(fields.counts)).toFixed(1);
  printRow(['Program', 'Seconds', 'Peak MB', 'Perplexity', 'Look-up ns', 'Bytes an n-gram'], true);
  const [seconds, peak] = [
    sum(steps.map(({ seconds }) => seconds)),
    Math.max(...steps.map(({ peakMegabytes }) => peakMegabytes)),
  ];
  printRow([
    'KenLM',
    seconds.toFixed(1),
    peak.toFixed(0),
    theirPerplexity.toFixed(2),
    theirLookUp.toFixed(0),
    bytes('probing'),
  ]);
  printRow([
    'tsuji',
    own.seconds.toFixed(1),
    own.peakMegabytes.toFixed(0),
    perplexity.toFixed(2),
    lookUp.toFixed(0),
    bytes('own'),
  ]);
}
