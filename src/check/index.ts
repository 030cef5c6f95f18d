/** What any translation owes its source. A new check is one file, and one line in this table. */
import type { Check, CheckContext, Checked, Finding } from './check.ts';
import { readSide } from './sides.ts';
import { untranslated } from './untranslated.ts';

/** By the kind of their flags, in the order in which those are listed. */
const CHECKS = {
  untranslated,
} satisfies Record<string, Check>;

export type FlagKind = keyof typeof CHECKS;

export const FLAG_KINDS = Object.keys(CHECKS) as FlagKind[];

export interface Flag extends Finding {
  kind: FlagKind;
}

export function checkTranslation(source: Checked, target: Checked, context: CheckContext): Flag[] {
  const sides = { source: readSide(source), target: readSide(target) };
  return FLAG_KINDS.flatMap((kind) => CHECKS[kind](sides, context).map((finding) => ({ kind, ...finding })));
}
