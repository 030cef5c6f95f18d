/** What passes between the server and its threads. */
import type { Correction } from '../../store/correction-log.ts';
import type { Model } from '../../model/model.ts';
import type { Term } from '../../check/terms/term.ts';

/** A model with all that it has been taught, at one moment. No part of it is ever changed. */
export interface Edition {
  name: string;
  model: Model;
  corrections: Correction[];
  struck: Correction[];
  glossary: Term[];
}

/** What a thread lacks of an edition. A model's buffers are shared, not copied. */
export interface Update extends Partial<Omit<Edition, 'name'>> {
  /** Corrections that follow those which it has. */
  learnt?: Correction[];
}

export interface Order {
  name: string;
  update?: Update;
  task: string;
  args: unknown;
}

/** A thread answers its orders one by one. It says `updated` first, if the order had an update. */
export type Answer = 'updated' | { value: unknown } | { error: Error; user: boolean };

export function updateFor(wanted: Edition, known: Edition | undefined): Update | undefined {
  if (wanted === known) return undefined;
  if (wanted.model !== known?.model) return wanted;
  const { corrections, struck, glossary } = wanted;
  // Most changes only add corrections at the end.
  const { length } = known.corrections;
  const hasGrown = known.corrections.every((correction, at) => correction === corrections[at]);
  return {
    ...(hasGrown ? { learnt: corrections.slice(length) } : { corrections }),
    ...(struck !== known.struck && { struck }),
    ...(glossary !== known.glossary && { glossary }),
  };
}
