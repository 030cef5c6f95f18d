/** Reads a translation with its source, from whatever files hold them. */
import { UserError } from '../base/errors.ts';
import type { TranslatedSegment } from '../check/segments.ts';
import type { Segment } from '../documents/document.ts';
import { forTranslation } from '../documents/encoding.ts';
import { type DocumentFormat, extractDocument, isBilingual, isKeyed } from '../documents/index.ts';
import { missingFrom, pairByKey } from '../documents/keyed/keys.ts';
import { pairByTime } from '../documents/subtitles/by-time.ts';
import { formatOf, refuseOtherFormat } from '../formats/corpora/bilingual.ts';
import { type CorpusOptions, placedPairsOf, readLargeCorpora } from '../formats/corpora/index.ts';
import { counted } from '../formats/corpora/sides.ts';
import { readAlignedLines } from '../io/aligned-lines.ts';
import { inputName } from '../io/text-file.ts';
import { formatOfFile } from './file-format.ts';
import { pairSegments } from './pair-segments.ts';
import { readDocumentBytes } from '../io/document-file.ts';
import { writeInlines } from '../text/frame/inline.ts';

/** GNOME and KDE ask for the translators' names in place of these. */
const CREDITS = /^(?:translator[-_]credits|Your (?:names|emails))$/;

const isForChecking = ({ source, target, locked }: Segment): boolean =>
  (target !== undefined || !locked) && !CREDITS.test(writeInlines(source));

async function readDocument(
  path: string,
  format: DocumentFormat,
  { from, to, encoding }: CorpusOptions,
): Promise<Segment[]> {
  const bytes = await readDocumentBytes(path);
  return (
    await extractDocument(bytes, format, forTranslation(bytes, { name: inputName(path), from, to, encoding }))
  ).segments;
}

/** The lines are the translation's. */
async function readTwo(
  path: string,
  translation: string,
  options: CorpusOptions,
): Promise<TranslatedSegment[]> {
  const paths = [path, translation];
  const [format, other] = await Promise.all(paths.map(formatOfFile));
  if (format !== other)
    throw new UserError(
      `${path} is ${format ?? 'text'} but ${translation} is ${other ?? 'text'}. Give two files of one format`,
    );
  if (format && isBilingual(format)) {
    const [sources, targets] = await Promise.all(paths.map((one) => readDocument(one, format, options)));
    const haveKeys = sources.every(({ key }) => key !== undefined);
    return [...targets, ...(haveKeys ? missingFrom(sources, targets) : [])].filter(isForChecking);
  }
  if (!format) {
    const whole = paths.find(formatOf);
    if (whole)
      throw new UserError(`${whole} is read as holding both the source and its translation. Give it alone`);
    paths.forEach(refuseOtherFormat);
    const [sources, targets] = await readAlignedLines(paths, options);
    return Array.from(sources, (source, at) => ({ line: at + 1, source, target: targets.at(at) }));
  }
  const anyLanguage = { ...options, from: '', to: '' };
  const [sources, targets] = await Promise.all(paths.map((one) => readDocument(one, format, anyLanguage)));
  if (isKeyed(format)) return pairByKey(sources, targets);
  const timed = pairByTime(sources, targets);
  if (timed) return timed;
  const { pairs, left } = pairSegments(sources, targets);
  if (left > 0) options.note?.(`${translation}: no source was found for ${counted(left, 'segment')}`);
  return pairs;
}

/** A language that is not known is empty. */
export async function readTranslated(
  path: string,
  translation: string | undefined,
  options: CorpusOptions,
): Promise<TranslatedSegment[]> {
  if (translation !== undefined) return readTwo(path, translation, options);
  const format = await formatOfFile(path);
  // A table's columns are found as a corpus's are, which needs no header. A memory may be of any size.
  if (!format || ['csv', 'xlsx', 'tmx'].includes(format)) {
    const sides = { from: options.from || 'src', to: options.to || 'tgt' };
    return (await readLargeCorpora([path], { ...options, ...sides, placed: 'all' })).flatMap(placedPairsOf);
  }
  if (!isBilingual(format)) throw new UserError(`${path} holds one language. Give its translation too`);
  return (await readDocument(path, format, options)).filter(isForChecking);
}
