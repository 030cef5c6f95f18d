/** The pairs of a file and its translation. See docs/pairing.md. */
import { alignSentences } from '../../align/sentences/index.ts';
import { UserError } from '../../base/errors.ts';
import { loadTokenizer } from '../../text/tokens/tokenizer.ts';
import type { Segment } from '../document.ts';
import { type DocumentFormat, isBilingual, isKeyed } from '../index.ts';
import { pairByTime } from '../subtitles/by-time.ts';
import { pairHeld, pairKeyed, unreviewedKeys } from './by-key.ts';
import { pairBySentence, type SentenceSides } from './by-sentence.ts';
import { pairByVerse } from './by-verse.ts';
import { withoutCopies } from './copies.ts';
import { leaveOut, type Pairing, pairOf } from './pairing.ts';
import { blocksOf, passageOf, proseOf } from './passages.ts';
import { formatOfBytes, type NamedBytes, type OpenOptions, plainTextOf, segmentsOf } from './read.ts';
import { linesOf, paragraphsOf, type PlacedSentence, sentencesOf } from './sentences.ts';

export type { LeftOut, Pairing, SentencePair } from './pairing.ts';
export type { NamedBytes, PairFormat } from './read.ts';

export interface PairOptions extends OpenOptions {
  from: string;
  to: string;
}

export type FilePair = readonly [original: NamedBytes, translation: NamedBytes];

const MOST_SENTENCES = 200_000;
/** These are read as corpora, which knows their drafts, contexts and dialects. */
const CORPUS_FORMATS: (DocumentFormat | undefined)[] = ['po', 'xliff', 'tmx'];

async function pairTables(
  [original, translation]: FilePair,
  { from, to, encoding }: PairOptions,
): Promise<Pairing> {
  const whole = await segmentsOf(translation, 'csv', { from, to, encoding }).catch((error: unknown) => {
    // It has no column for the source. If something else is wrong, reading it again says what.
    if (error instanceof UserError) return undefined;
    throw error;
  });
  if (whole) return pairHeld(whole, unreviewedKeys(translation, whole));
  return pairKeyed(
    await segmentsOf(original, 'csv', { from, encoding }),
    await segmentsOf(translation, 'csv', { from: to, encoding }),
    translation,
    to,
  );
}

function pairSubtitles(sources: Segment[], targets: Segment[]): Pairing | undefined {
  const timed = pairByTime(sources, targets);
  if (!timed) return undefined;
  const lines = new Map(sources.map(({ time, line }) => [time, line]));
  const pairing: Pairing = { by: 'time', pairs: [], leftOut: [] };
  for (const { source, target, time, line } of timed) {
    const own = { text: proseOf(source), line: lines.get(time) ?? line };
    if (target.length > 0) pairing.pairs.push(pairOf(own, { text: proseOf(target), line }));
    else pairing.leftOut.push(...leaveOut([own], 'original', 'unmatched'));
  }
  return pairing;
}

async function sentencesIn(
  file: NamedBytes,
  segments: Segment[] | undefined,
  language: string,
  options: PairOptions,
): Promise<PlacedSentence[]> {
  if (options.inputFormat === 'text') return linesOf(plainTextOf(file, language, options));
  const blocks = segments
    ? segments
        .filter(({ locked }) => !locked)
        .flatMap((one) => (one.time === undefined ? blocksOf(one) : passageOf(one)))
    : paragraphsOf(plainTextOf(file, language, options));
  const tokenize = await loadTokenizer({ language, pretokenized: false, case: 'keep' });
  return blocks.flatMap((block) => sentencesOf(block, tokenize));
}

function refuseTooMany(files: FilePair, sides: SentenceSides): SentenceSides {
  const long = files.find((_, side) => sides[side].length > MOST_SENTENCES);
  if (!long) return sides;
  throw new UserError(
    `${long.name} has over ${MOST_SENTENCES.toLocaleString('en')} sentences. Split both files at the same place`,
  );
}

/** The pairs, if the files' structure gives them, and otherwise the sentences to align. */
async function open(files: FilePair, options: PairOptions): Promise<Pairing | SentenceSides> {
  const { from, to, encoding } = options;
  const formats = files.map((file) => formatOfBytes(file, options));
  const [format, other] = formats;
  if (format === 'csv' && other === 'csv') return pairTables(files, options);
  if (other && isBilingual(other) && !CORPUS_FORMATS.includes(other))
    return pairHeld(await segmentsOf(files[1], other, options));
  const whole = files.find((_, side) => isBilingual(formats[side]));
  if (whole)
    throw new UserError(
      `${whole.name} is of a format that holds both languages, so it needs no pairing. Train on it alone`,
    );

  const [sources, targets] = await Promise.all(
    files.map(async (file, side) => formats[side] && segmentsOf(file, formats[side], { encoding })),
  );
  if (format && other && sources && targets) {
    if (isKeyed(format) && isKeyed(other)) return pairKeyed(sources, targets, files[1], to);
    if (format === 'usfm' && other === 'usfm') return pairByVerse(sources, targets);
    const timed = pairSubtitles(sources, targets);
    if (timed) return timed;
  }
  return refuseTooMany(files, [
    await sentencesIn(files[0], sources, from, options),
    await sentencesIn(files[1], targets, to, options),
  ]);
}

function withoutPairs({ by, pairs, leftOut }: Pairing): Pairing {
  const passages = pairs.map(({ source, sourceLine }) => ({ text: source, line: sourceLine }));
  return { by, pairs: [], leftOut: [...leftOut, ...leaveOut(passages, 'original', 'unreviewed')] };
}

/** As `pairDocuments`, for many at once. What the aligner learns from one, it uses for the others. */
export async function pairAllDocuments(
  all: Iterable<FilePair> | AsyncIterable<FilePair>,
  options: PairOptions,
): Promise<Pairing[]> {
  const opened: (Pairing | SentenceSides)[] = [];
  const isUnreviewed: boolean[] = [];
  for await (const files of all) {
    opened.push(await open(files, options));
    isUnreviewed.push(files[1].unreviewed === 'all');
  }
  const alignments = alignSentences(opened.filter((one): one is SentenceSides => !('by' in one)));
  let next = 0;
  return opened
    .map((one) => withoutCopies('by' in one ? one : pairBySentence(one, alignments[next++])))
    .map((pairing, at) => (isUnreviewed[at] ? withoutPairs(pairing) : pairing));
}

/** Pairs by key, verse or time where the files have those, and otherwise sentence by sentence. */
export async function pairDocuments(
  original: NamedBytes,
  translation: NamedBytes,
  options: PairOptions,
): Promise<Pairing> {
  return (await pairAllDocuments([[original, translation]], options))[0];
}
