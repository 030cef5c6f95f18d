/** Gives each segment of a document its translation in a job, or refuses the job. */
import { errorAt, UserError } from '../../../base/errors.ts';
import {
  type Code,
  type Inline,
  isCode,
  joinText,
  pairTags,
  writeInlines,
} from '../../../text/frame/inline.ts';
import type { Segment, SegmentTranslation } from '../../document.ts';
import type { Job, JobUnit, Piece } from './read.ts';
import { essenceOf, fingerprintOf, restore, show } from './shown.ts';

const MOST_LISTED = 10;

const tagsIn = (pieces: Piece[]): string[] =>
  pieces.flatMap((piece) => (typeof piece === 'string' ? [] : piece.tag));
const textIn = (parts: (Piece | Inline)[], forTag = ''): string =>
  parts.map((part) => (typeof part === 'string' ? part : forTag)).join('');
const lineCount = (parts: (Piece | Inline)[]): number => textIn(parts).split('\n').length;

/** Why the codes of a translation could not be written to the file. `ids` names those of the source, in its order. */
export function faultOf(ids: Map<Code, string>, codes: Code[]): string | undefined {
  const named = (code: Code): string => `tag ${ids.get(code)?.replace('/', '')}`;
  const seen = new Set<Code>();
  const twice = codes.find((code) => seen.size === seen.add(code).size);
  if (twice) return `has ${named(twice)} twice`;
  const source = [...ids.keys()];
  const lost = source.find((code) => !seen.has(code));
  if (lost) return `lacks ${named(lost)}`;
  const partners = pairTags(source);
  const open: Code[] = [];
  for (const code of codes.filter((one) => partners.has(one))) {
    if (code.role === 'open') open.push(code);
    else if (open.pop() !== partners.get(code)) return `ends ${named(code)} in the wrong place`;
  }
  const isFixed = (code: Code): boolean =>
    code.fixed === true ||
    code.role === 'wall' ||
    (!partners.has(code) && ['open', 'close'].includes(code.role));
  const order = source.filter(isFixed);
  const moved = codes.filter(isFixed).find((code, at) => code !== order[at]);
  return moved && `has ${named(moved)} before a tag that it must follow`;
}

/** The target with the segment's own codes, or what is wrong with its tags. Tools may have renumbered them. */
function readTarget(shown: Inline[], { source }: JobUnit, target: Piece[]): Inline[] | string {
  const codes = shown.filter(isCode);
  const codeOf = new Map(tagsIn(source).map((tag, at) => [tag, codes[at]]));
  // The tool has indented the source, and so the target too.
  const isIndented = lineCount(source) > lineCount(shown);
  const inlines: Inline[] = [];
  for (const piece of target) {
    if (typeof piece === 'string') {
      inlines.push(
        isIndented ? piece.replace(/[ \t\r\n]+/g, (space) => (space.includes('\n') ? ' ' : space)) : piece,
      );
      continue;
    }
    const code = codeOf.get(piece.tag);
    if (!code) return `has tag ${piece.tag.replace('/', '')}, which its source lacks`;
    inlines.push(code);
  }
  const ids = new Map(Array.from(codeOf, ([tag, code]) => [code, tag]));
  return faultOf(ids, inlines.filter(isCode)) ?? joinText(inlines);
}

export interface FitOptions {
  /** What messages call the document. */
  name: string;
  /** It holds translations beside their sources, so one that equals its source must be written too. */
  isBilingual: boolean;
}

/** The translations by position, as `merge` takes them. */
export function fitJob(
  job: Job,
  segments: readonly Segment[],
  { name, isBilingual }: FitOptions,
): (SegmentTranslation | undefined)[] {
  const origin = job.original ? ` (${job.original})` : '';
  const isOther = `was made from another file${origin}, or ${name} has changed since`;
  if (job.fingerprint ? job.fingerprint !== fingerprintOf(segments) : job.units.length === 0)
    throw new UserError(`${job.name} ${isOther}. Give the file that was translated`);

  const translations = segments.map((): SegmentTranslation | undefined => undefined);
  const [faults, seen]: [string[], Set<string>] = [[], new Set()];
  for (const unit of job.units) {
    const { id, line, source, target } = unit;
    const at = /^[1-9]\d*$/.test(id) ? Number(id) - 1 : Infinity;
    const segment = segments.at(at);
    const shown = segment ? show(segment, segment.source) : [];
    if (!segment || essenceOf(textIn(source, '\0')) !== essenceOf(textIn(shown, '\0'))) {
      const cause = job.fingerprint
        ? 'Its id or its source was changed after the job was made'
        : `The job ${isOther}`;
      throw errorAt(job.name, line, `unit "${id}" is no segment of ${name}. ${cause}`);
    }
    if (seen.size === seen.add(id).size)
      throw errorAt(job.name, line, `there are two units "${id}". Remove one`);
    const inlines = target && readTarget(shown, unit, target);
    if (typeof inlines === 'string')
      faults.push(`${job.name}, line ${line}: the target of unit ${id} ${inlines}`);
    if (!Array.isArray(inlines)) continue;
    const restored = restore(segment, inlines);
    const isSame = writeInlines(restored) === writeInlines(restore(segment, shown));
    // What the file has translated since the job was made is a person's work too.
    if (segment.target && unit.isDraft) continue;
    translations[at] = {
      inlines: isSame ? segment.source : restored,
      copied: isSame && unit.isCopied,
      reviewed: !unit.isDraft && !unit.isPartial,
    };
  }
  if (faults.length === 0) {
    // A job that changes no word leaves the file as it is, with the labels of its language.
    const isUntouched =
      !isBilingual && translations.every((one, at) => !one || one.inlines === segments[at].source);
    return isUntouched ? translations.map((one) => one && { ...one, copied: true }) : translations;
  }
  const more = faults.length > MOST_LISTED ? [`and ${faults.length - MOST_LISTED} more`] : [];
  const advice = "Give each target its source's tags, or empty it, and merge again";
  throw new UserError([...faults.slice(0, MOST_LISTED), ...more, advice].join('\n'));
}
