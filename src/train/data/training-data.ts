/** Reads what the user gave to train on. */
import { UserError } from '../../base/errors.ts';
import { PackedLines } from '../../base/lines.ts';
import type { Sequences } from '../../base/sequences.ts';
import { readSegments } from '../../io/aligned-lines.ts';
import { expandPatterns } from '../../io/patterns.ts';
import { asPrivateAs, type Permissions } from '../../io/permissions.ts';
import {
  type Corpus,
  type CorpusOptions,
  labelsOfCorpus,
  readLargeCorpora,
  type TranslatedFiles,
} from '../../formats/corpora/index.ts';
import { readCorpusLinks } from '../../formats/corpora/links.ts';
import { isWeb1tFolder } from '../../formats/lm/web1t.ts';
import { counted } from '../../formats/corpora/sides.ts';
import { LabelList } from '../../memory/labels.ts';
import { pairKey } from '../../memory/pairs.ts';
import { CorrectionLog } from '../../store/correction-log.ts';
import { type Pairs, withoutPairs } from './dev-split.ts';

export interface DataOptions extends TranslatedFiles {
  /** Stems, bilingual files, or pairs of line-aligned files. */
  corpus?: string | string[];
  /** Target-language texts, ARPA files or folders of Web 1T counts; each gives a further language model. */
  mono?: string[];
  /** Bilingual word lists, in any format that a corpus may have. */
  dictionary?: string[];
  /** Word links made elsewhere: a line of `i-j` for each pair of a pretokenised corpus. */
  alignments?: string;
  pretokenized?: boolean;
  encoding?: string;
}

export interface TrainingData {
  pairs: Pairs;
  /** How many units of the corpus gave no pair, by the reason. */
  leftOut: Record<string, number>;
  /** These pairs give rules, but no language model learns from them. */
  dictionary: Pairs;
  monolingual: PackedLines[];
  /** ARPA files and folders of counts. */
  modelPaths: string[];
  pretokenized: boolean;
  encoding: string | undefined;
  /** The most that a model of it may allow. */
  permissions: Permissions;
}

function pairsOf(corpora: Corpus[]): Pairs {
  const sides = corpora.flatMap((corpus) =>
    corpus.targets.map((target, nth): Required<Omit<Pairs, 'links'>> => ({
      source: corpus.source,
      target,
      labels: labelsOfCorpus(corpus, nth),
    })),
  );
  if (sides.length === 1) return sides[0];
  return {
    source: new PackedLines(...sides.map(({ source }) => source)),
    target: new PackedLines(...sides.map(({ target }) => target)),
    labels: new LabelList(...sides.map(({ labels }) => labels)),
  };
}

/** Unlabelled sides can be the wrong way round, and only the user can tell. */
function showSample({ source, target }: Pairs, { from, to, note }: CorpusOptions): void {
  const at = source.findIndex((line, pair) => line.trim() && target.at(pair).trim());
  if (at < 0) throw new UserError('the corpus has no pair with text on both sides');
  const start = (line: string): string => JSON.stringify(line.replace(/^(.{40}).+/su, '$1…'));
  note?.(`The first pair is  ${start(source.at(at))} (${from}), ${start(target.at(at))} (${to})`);
}

/** Where nearly every entry has a capital, capitals say nothing of the words. */
function withoutHeadwordCapitals(entries: PackedLines): PackedLines {
  const capital = /^\p{Lu}(?!\p{Lu})/u;
  if (entries.filter((entry) => capital.test(entry)).length < 0.8 * entries.length) return entries;
  return new PackedLines(
    Array.from(entries, (entry) => entry.replace(capital, (letter) => letter.toLowerCase())),
  );
}

function readLinks(path: string, { source, target }: Pairs, options: DataOptions): Promise<Sequences> {
  if (!options.pretokenized) throw new UserError('--alignments counts tokens, so it needs --pretokenized');
  if (options.dictionary?.length)
    throw new UserError('--alignments has no links for a --dictionary. Add its entries to the corpus');
  const length = (line: string): number => line.match(/[^ \t]+/g)?.length ?? 0;
  return readCorpusLinks(
    path,
    source.length,
    (pair) => [length(source.at(pair)), length(target.at(pair))],
    options,
  );
}

/** What was struck out of the model that this one replaces. */
function withoutStruck(pairs: Pairs, options: CorpusOptions & { out: string }): Pairs {
  const struck = new Set(new CorrectionLog(options.out, options).struck().map(pairKey));
  const removed = new Set<number>();
  for (let at = 0; struck.size > 0 && at < pairs.source.length; at++)
    if (struck.has(pairKey({ source: pairs.source.at(at), target: pairs.target.at(at) }))) removed.add(at);
  if (removed.size === 0) return pairs;
  options.note?.(`Leaving out ${counted(removed.size, 'pair')} that you struck out`);
  return withoutPairs(pairs, removed);
}

export async function readTrainingData(
  options: DataOptions & CorpusOptions & { out: string },
): Promise<TrainingData> {
  const { dictionary = [], pretokenized = false, encoding } = options;
  const mono = await expandPatterns(options.mono ?? []);
  const leftOut: Record<string, number> = {};
  const onLeftOut = (counts: Record<string, number>): void => {
    for (const [reason, count] of Object.entries(counts))
      if (count > 0) leftOut[reason] = (leftOut[reason] ?? 0) + count;
  };
  const corpora = await readLargeCorpora([options.corpus ?? []].flat(), { ...options, onLeftOut }, options);
  const pairs = pairsOf(corpora);
  showSample(pairs, options);
  if (options.alignments !== undefined) pairs.links = await readLinks(options.alignments, pairs, options);
  const wordLists = await readLargeCorpora(dictionary, options);
  const entries = pairsOf(wordLists);
  const modelPaths = mono.filter((path) => /\.arpa(\.gz)?$/i.test(path) || isWeb1tFolder(path));
  const monolingual: PackedLines[] = [];
  for (const path of mono.filter((other) => !modelPaths.includes(other))) {
    const lines = await readSegments(path, { encoding });
    if (lines.filledLength === 0) {
      throw new UserError(`${path} holds no text to make a language model from`);
    }
    monolingual.push(lines);
  }
  return {
    pairs: withoutStruck(pairs, options),
    leftOut,
    dictionary: {
      source: withoutHeadwordCapitals(entries.source),
      target: withoutHeadwordCapitals(entries.target),
    },
    monolingual,
    modelPaths,
    pretokenized,
    encoding,
    permissions: asPrivateAs(
      [...[...corpora, ...wordLists].flatMap(({ files }) => files), ...mono],
      options.out,
    ),
  };
}
