import { Command, Option } from 'commander';
import { describeTooLong, MAX_WORDS } from '../../align/grid.ts';
import { BEST_SYMMETRIZATION, type Symmetrization, SYMMETRIZATIONS } from '../../align/symmetrize.ts';
import { UserError } from '../../base/errors.ts';
import { sum } from '../../base/lists.ts';
import type { AlignedPair, SentencePair, WordAligner } from '../../entries/align.ts';
import { refuseRepeatedInput } from '../../io/aligned-lines.ts';
import { type Corpus, readLargeCorpora } from '../../formats/corpora/index.ts';
import { checkGoldLinks, formatLinks, readGoldLinks } from '../../formats/corpora/links.ts';
import { alignmentErrorRate, type GoldAlignment, type WordLink } from '../../metrics/measures/aer.ts';
import { primaryLanguage } from '../../text/languages/language-code.ts';
import { encodingOption, pretokenizedOption, threadsOption } from '../options.ts';
import { printLines } from '../output.ts';
import { showProgress } from '../progress.ts';
import { prepareToSave } from '../saving.ts';

interface Flags {
  from?: string;
  to?: string;
  pretokenized?: boolean;
  symmetrize: Symmetrization;
  gold?: string;
  save?: string;
  model?: string;
  tokens?: boolean;
  json?: boolean;
  threads?: number;
  encoding?: string;
}

/** A saved aligner reads text in its own way, so flags that ask for another would be ignored in silence. */
function checkFlagsSuit(aligner: WordAligner, { model, from, to, pretokenized }: Flags): void {
  const differs = (given: string | undefined, own: string): boolean =>
    given !== undefined && primaryLanguage(given) !== primaryLanguage(own);
  if (differs(from, aligner.from) || differs(to, aligner.to)) {
    throw new UserError(`${model} aligns ${aligner.from} with ${aligner.to}. Leave out --from and --to`);
  }
  if (pretokenized && !aligner.pretokenized) {
    throw new UserError(`${model} was trained on raw text. Give it raw text, without --pretokenized`);
  }
}

function describeAgreement(found: AlignedPair[], gold: GoldAlignment[], path: string): string {
  checkGoldLinks(path, gold, (pair) => [found[pair].source.length, found[pair].target.length]);
  const alignments = found.map(({ links }) => links);
  const { aer, precision, recall } = alignmentErrorRate(alignments, gold);
  const scores = `AER ${aer.toFixed(2)}, precision ${precision.toFixed(2)}, recall ${recall.toFixed(2)}`;
  return `${scores} on ${gold.length} pair${gold.length === 1 ? '' : 's'}`;
}

function formatPair(pair: AlignedPair, { json, tokens }: Flags): string {
  if (json) return JSON.stringify(pair);
  const sides = tokens
    ? [pair.source, pair.target].map((side) => side.map(({ text }) => text).join(' '))
    : [];
  return [...sides, formatLinks(pair.links)].join('\t');
}

function* applyAligner(aligner: WordAligner, pairs: Iterable<SentencePair>, flags: Flags): Iterable<string> {
  let tooLong = 0;
  for (const pair of pairs) {
    const aligned = aligner.align(...pair, flags.symmetrize);
    if (Math.max(aligned.source.length, aligned.target.length) > MAX_WORDS) tooLong++;
    yield formatPair(aligned, flags);
  }
  // Training has told of its own.
  if (flags.model && tooLong > 0) console.error(describeTooLong(tooLong));
}

function* formatEach(alignments: Iterable<WordLink[]>): Iterable<string> {
  for (const links of alignments) yield formatLinks(links);
}

function* pairsOf(corpora: Corpus[], most = Infinity): Iterable<SentencePair> {
  for (const { source, targets } of corpora)
    for (let pair = 0; pair < source.length && most-- > 0; pair++)
      yield [source.at(pair), targets[0].at(pair)];
}

async function align(paths: string[], flags: Flags): Promise<void> {
  const { WordAligner } = await import('../../entries/align.ts');
  const saved = flags.model === undefined ? undefined : await WordAligner.load(flags.model);
  if (saved) checkFlagsSuit(saved, flags);
  const { from = saved?.from, to = saved?.to, save, gold: goldPath, encoding } = flags;
  if (!from || !to) throw new UserError('name the two languages with --from and --to, such as fr and en');
  if (save === '-') throw new UserError('standard output carries the links. Give --save a file name');

  const goldPaths = goldPath === undefined ? [] : [goldPath];
  refuseRepeatedInput([...paths, ...goldPaths]);
  const corpora = await readLargeCorpora(paths, { from, to, encoding, note: console.error });
  if (save !== undefined) prepareToSave(save, [...corpora.flatMap(({ files }) => files), ...goldPaths]);
  const count = sum(corpora.map(({ source }) => source.length));
  const gold = goldPath === undefined ? [] : await readGoldLinks(goldPath, count, flags);

  const { aligner, links } = saved
    ? { aligner: saved, links: undefined }
    : await WordAligner.train(pairsOf(corpora), { ...flags, from, to, onProgress: showProgress() });
  if (save !== undefined) await aligner.save(save);
  if (goldPath !== undefined) {
    const found = Array.from(pairsOf(corpora, gold.length), (pair) =>
      aligner.align(...pair, flags.symmetrize),
    );
    console.error(describeAgreement(found, gold, goldPath));
  }
  await printLines(
    links && !flags.tokens && !flags.json
      ? formatEach(links)
      : applyAligner(aligner, pairsOf(corpora), flags),
  );
}

export const alignCommand: Command = new Command('align')
  .description('link the words of a parallel corpus: one line of i-j links for each pair')
  .argument('<corpus...>', 'a stem such as data/train, a TSV file, or two line-aligned files')
  .option('--from <language>', 'source language code')
  .option('--to <language>', 'target language code')
  .addOption(pretokenizedOption())
  .addOption(
    new Option('--symmetrize <name>', 'how the two directions are combined')
      .choices(SYMMETRIZATIONS)
      .default(BEST_SYMMETRIZATION),
  )
  .option('--gold <file>', 'report AER against the correct links of the first pairs')
  .option('--save <file>', 'keep the aligner, for --model')
  .addOption(new Option('--model <file>', 'apply a saved aligner instead of training').conflicts('save'))
  .option('--tokens', 'write source tokens, target tokens and links, with tabs between')
  .addOption(
    new Option('--json', 'write a JSON object of tokens and links for each pair').conflicts('tokens'),
  )
  .addOption(encodingOption())
  .addOption(threadsOption())
  .action(align);
