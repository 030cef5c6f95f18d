/** Estimating and packing one 5-gram model. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { sum } from '#internal/base/lists';
import { LanguageModel } from 'tsuji/lm';
import { lines, printRow } from '../setup.ts';
import { peer, type Setting, timed, TSUJI } from './programs.ts';

export async function compareLanguageModels({ data, work }: Setting): Promise<void> {
  const [lmplz, pack, query] = ['lmplz', 'build_binary', 'query'].map((name) => peer('KENLM', name));
  const at = (name: string): string => join(work, `lm.${name}`);
  const test = join(data, 'kyoto-ja-en/test.en');
  writeFileSync(at('text'), gunzipSync(readFileSync(join(data, 'kyoto-ja-en/more.en.gz'))));

  const steps = [
    await timed(work, [lmplz, '-o', '5', '-S', '2G', '-T', work], { input: at('text'), output: at('arpa') }),
    await timed(work, [pack, at('arpa'), at('probing')]),
  ];
  await timed(work, [query, '-v', 'summary', at('probing')], { input: test, output: at('said') });
  const theirPerplexity = Number(/including OOVs:\s*(\S+)/.exec(readFileSync(at('said'), 'utf8'))?.[1]);

  const own = await timed(work, [...TSUJI, 'lm', 'train', at('text'), '--out', at('own')]);
  const { perplexity } = await (await LanguageModel.load(at('own'))).evaluate(lines(test));

  printRow(['Program', 'Seconds', 'Peak MB', 'Perplexity'], true);
  const [seconds, peak] = [
    sum(steps.map(({ seconds }) => seconds)),
    Math.max(...steps.map(({ peakMegabytes }) => peakMegabytes)),
  ];
  printRow(['KenLM', seconds.toFixed(1), peak.toFixed(0), theirPerplexity.toFixed(2)]);
  printRow(['tsuji', own.seconds.toFixed(1), own.peakMegabytes.toFixed(0), perplexity.toFixed(2)]);
}
