/** Times the look-up of near matches in all of Kyoto, beside a scan by rapidfuzz, and compares what they find. */
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { unpack } from '#internal/base/packed';
import { readCorpora } from '#internal/formats/corpora/index';
import { attachMemory } from '#internal/memory/attached';
import { Memory } from '#internal/memory/memory';
import { Matches } from '#internal/memory/near/matches';
import { matchWords, MOST_WORDS } from '#internal/memory/near/words';
import { pairKey } from '#internal/memory/pairs';
import { benchCommand, lines, openFolders, printRow } from './setup.ts';

const OPTIONS = { limit: 3, least: 40 };

/** Each word is given to it as one character, which is its quickest way. */
const SCAN = `
import json, sys, time
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein
job = json.load(sys.stdin)
spell = lambda words: ''.join(chr(word if word < 0xd800 else word + 0x800) for word in words)
stored, results = [spell(words) for words in job['stored']], []
for query in map(spell, job['queries']):
    began = time.process_time()
    found = process.extract(query, stored, scorer=Levenshtein.normalized_similarity,
                            limit=job['limit'], score_cutoff=job['least'] / 100 - 1e-6)
    results.append({'ms': 1000 * (time.process_time() - began),
                    'similarities': [int(100 * score + 1e-6) for _, score, _ in found]})
print(json.dumps(results))
`;

interface Result {
  ms: number;
  similarities: number[];
}

function cpuTimed<T>(work: () => T): [T, number] {
  const before = process.cpuUsage();
  const result = work();
  const { user, system } = process.cpuUsage(before);
  return [result, (user + system) / 1000];
}

function scan(python: string, stored: string[], queries: string[]): Result[] {
  const ids = new Map<string, number>();
  const number = (text: string): number[] =>
    matchWords(text).map((word) => ids.get(word) ?? ids.set(word, ids.size).size - 1);
  const job = {
    ...OPTIONS,
    stored: stored.map(number).filter(({ length }) => length <= MOST_WORDS),
    queries: queries.map(number),
  };
  return JSON.parse(
    execFileSync(python, ['-c', SCAN], { input: JSON.stringify(job), encoding: 'utf8' }),
  ) as Result[];
}

const quantile = (results: Result[], share: number): number =>
  results.map(({ ms }) => ms).sort((a, b) => a - b)[Math.floor(share * results.length)];
/** The scan knows nothing of case and spaces, which cost a match its last percent. */
const listed = ({ similarities }: Result): string => similarities.map((one) => Math.min(99, one)).join();

const program = benchCommand('node bench/build/matches.js')
  .option('--python <program>', 'a Python that has rapidfuzz', 'python3')
  .option('--queries <n>', 'test sentences to look up', Number, 500)
  .parse();
const { python, queries: count } = program.opts<{ python: string; queries: number }>();
const kyoto = join(openFolders(program).data, 'kyoto-ja-en');

printRow(
  ['Sources', 'Pairs', 'Indexing, s', 'Median, ms', '95%, ms', 'Scan, median', 'Times as fast', 'Same'],
  true,
);
for (const [from, to] of [
  ['ja', 'en'],
  ['en', 'ja'],
]) {
  const corpora = await readCorpora([join(kyoto, 'train'), join(kyoto, 'more')], { from, to });
  const pairs = corpora.flatMap(({ source, targets }) =>
    source.map((text, at) => ({ source: text, target: targets[0][at] })),
  );
  const [fields, indexing] = cpuTimed(() => unpack(attachMemory(pairs)));
  const matches = new Matches([new Memory(fields, fields)]);
  for (const text of lines(join(kyoto, `dev.${from}`)).slice(0, 100)) matches.find(text, OPTIONS);
  const queries = lines(join(kyoto, `test.${from}`)).slice(0, count);
  const own = queries.map((text): Result => {
    const [found, ms] = cpuTimed(() => matches.find(text, OPTIONS));
    return { ms, similarities: found.map(({ similarity }) => similarity) };
  });
  const distinct = new Map(pairs.map((pair) => [pairKey(pair), pair.source]));
  const peer = scan(python, [...distinct.values()], queries);
  printRow([
    from,
    pairs.length,
    (indexing / 1000).toFixed(1),
    quantile(own, 0.5).toFixed(2),
    quantile(own, 0.95).toFixed(2),
    quantile(peer, 0.5).toFixed(1),
    (quantile(peer, 0.5) / quantile(own, 0.5)).toFixed(1),
    `${own.filter((result, at) => listed(result) === listed(peer[at])).length} of ${own.length}`,
  ]);
}
