/** What any translation owes its source. A new check is one file, and one line in this table. */
import type { Check, CheckContext, Checked, Finding, Sides } from './check.ts';
import { inconsistent } from './inconsistent.ts';
import { literals } from './literals.ts';
import { marks } from './marks.ts';
import { addition, built, negation, omission, unknown } from './meaning/checks.ts';
import { placeholders } from './placeholders.ts';
import { readSides } from './sides.ts';
import { tags } from './tags.ts';
import { isInTerm, terms } from './terms/checks.ts';
import { isCopy, isEmpty, untranslated } from './untranslated.ts';
import { values } from './values/values.ts';

/** By the kind of their flags, in the order in which those are listed. */
const CHECKS = {
  untranslated,
  value: values,
  placeholder: placeholders,
  literal: literals,
  tag: tags,
  mark: marks,
  term: terms,
  negation,
  omission,
  addition,
  unknown,
  built,
  inconsistent,
} satisfies Record<string, Check>;

/** For one segment. Nobody would read more. */
const MOST_OF_A_KIND = 10;

/** Only a file's record can show that a translation is `stale`. */
export type FlagKind = keyof typeof CHECKS | 'stale';

const CHECKED_KINDS = Object.keys(CHECKS) as (keyof typeof CHECKS)[];
export const FLAG_KINDS: FlagKind[] = CHECKED_KINDS;

export interface Flag extends Finding {
  kind: FlagKind;
}

function checkSides(sides: Sides, context: CheckContext): Flag[] {
  const flags = CHECKED_KINDS.flatMap((kind) =>
    CHECKS[kind](sides, context)
      .slice(0, MOST_OF_A_KIND)
      .filter((finding) => !['value', 'literal'].includes(kind) || !isInTerm(finding, sides, context))
      .map((finding) => ({ kind, ...finding })),
  );
  // What has not been translated has every other fault too.
  const isUntouched = isEmpty(sides.target) || sides.target.text === sides.source.text;
  return isUntouched && flags.at(0)?.kind === 'untranslated' ? flags.slice(0, 1) : flags;
}

/** A plural form may follow the source for several in place of its own. Gives the sides that the flags count in. */
export function checkForm(
  sides: Sides,
  target: Checked,
  context: CheckContext,
): { sides: Sides; flags: Flag[] } {
  const { plural, syntax } = context;
  const flags = checkSides(sides, context);
  if (
    flags.length === 0 ||
    !plural ||
    plural.source === sides.source.text ||
    isCopy(sides.source, sides.target)
  )
    return { sides, flags };
  const other = readSides(plural.source, target, syntax);
  const others = checkSides(other, context);
  return others.length < flags.length ? { sides: other, flags: others } : { sides, flags };
}

export function checkTranslation(source: Checked, target: Checked, context: CheckContext): Flag[] {
  return checkForm(readSides(source, target, context.syntax), target, context).flags;
}
