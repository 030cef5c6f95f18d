/** The marks that keep a right-to-left line in order where it holds placeholders or Latin words. */
import { findPlaceholders } from '../../frame/placeholders.ts';
import { type RawPair, type TypographyRule, Votes } from './typeset.ts';

export interface DirectionMarks {
  /** What opens a line whose first letter is not written from the right. */
  start?: string;
  /** What stands before and after a placeholder. */
  around?: [string, string];
}

const MARKS = String.raw`[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]`;
const HAS_MARK = new RegExp(MARKS);
const [LEADING, TRAILING] = [new RegExp(`^${MARKS}*`), new RegExp(`${MARKS}*$`)];
/** These open nothing that must be closed. */
const LONE_MARK = /^[\u061c\u200e\u200f]/;
const RIGHT_TO_LEFT = /(?=\p{L})[\u0590-\u08ff\u{10d00}-\u{10d3f}\u{1e900}-\u{1e95f}]/u;

/** A display takes a line's direction from its first letter. */
const startsWrong = (line: string): boolean => line.search(RIGHT_TO_LEFT) > line.search(/\p{L}/u);

function majority(seen: readonly string[]): string {
  const votes = new Votes();
  for (const rival of new Set(seen)) for (const one of seen) votes.add(rival, one === rival);
  return votes.won().at(0) ?? '';
}

export function learnDirectionMarks(pairs: readonly RawPair[]): DirectionMarks {
  if (!pairs.some(({ target }) => HAS_MARK.test(target))) return {};
  const lines = pairs.flatMap(({ source, target }) =>
    !HAS_MARK.test(source) && RIGHT_TO_LEFT.test(target) ? target : [],
  );
  const start = majority(lines.filter(startsWrong).map((line) => LONE_MARK.exec(line)?.[0] ?? ''));
  const around = majority(
    lines.flatMap((line) =>
      findPlaceholders(line).flatMap(([from, to]) =>
        from <= 1 && start
          ? []
          : `${TRAILING.exec(line.slice(0, from))?.[0] ?? ''} ${LEADING.exec(line.slice(to))?.[0] ?? ''}`,
      ),
    ),
  );
  return { ...(start && { start }), ...(around.trim() && { around: around.split(' ') as [string, string] }) };
}

/** A source that has such marks brings its own. */
export function directionMarks({ start, around }: DirectionMarks): TypographyRule | undefined {
  if (!start && !around) return undefined;
  return (words, source) => {
    const line = words.map(({ text }) => text).join('');
    if (!RIGHT_TO_LEFT.test(line)) return;
    if (start && startsWrong(line)) words[0].gap = start + words[0].gap;
    if (!around || HAS_MARK.test(source)) return;
    for (const word of words) {
      if (!word.isKept || word.text.startsWith('<') || findPlaceholders(word.text).length === 0) continue;
      word.gap += around[0];
      word.after = around[1];
    }
  };
}
