/** A document is segments and a skeleton. A format takes one apart and puts it together, and never translates. */
import { UserError } from '../base/errors.ts';
import type { PluralForm } from '../check/check.ts';
import type { Flag } from '../check/index.ts';
import type { Match } from '../memory/near/matches.ts';
import { primaryLanguage } from '../text/languages/language-code.ts';
import type { Inline } from '../text/frame/inline.ts';
import type { Syntax } from '../text/frame/syntax.ts';

/** Plain data, so it can go to another thread or be stored. */
export interface Segment {
  source: Inline[];
  syntax: Syntax;
  /** The line of the file on which the source starts. In a zipped file, the segment's number. */
  line: number;
  /** Where a zipped file has it, such as "word/document.xml, paragraph 3". */
  place?: string;
  /** What the file calls it, which is the same in a translation of the file. */
  key?: string;
  /** When a subtitle appears, in seconds. */
  time?: number;
  /** The translation that a bilingual file already holds. */
  target?: Inline[];
  /** The file allows it no new translation. */
  locked?: boolean;
  /** Equal sources may be translated differently if this differs: their context, or their plural form. */
  sense?: string;
  /** In a catalogue, its context, by which the memory knows it too. */
  context?: string;
  plural?: PluralForm;
  /** A person has marked its `target` as done. */
  isConfirmed?: boolean;
  /** The stretches of its text that the file labels as another language, in order. */
  foreign?: string[];
  /** It is a line of plain text, which has no syntax. */
  isPlain?: boolean;
}

export interface SegmentTranslation {
  /** Text, with the codes of the source among it. */
  inlines: Inline[];
  /** From 0 to 1. */
  confidence?: number;
  /** The source had nothing to translate, and stands for its own translation. */
  copied?: boolean;
  /** A passage of another language stands in it as it was. */
  hasForeign?: boolean;
  /** It is a translation that the memory holds, and none that was searched for. */
  stored?: boolean;
  /** A person has approved it, so a format that has states does not mark it for review. */
  reviewed?: boolean;
  /** A format that has notes for a reviewer writes these there. */
  flags?: Flag[];
  /** The stored pairs that are most like the source, nearest first. */
  matches?: Match[];
}

export interface Document {
  /** In the order of the file. */
  segments: Segment[];
  /** The file with a translation for each segment, by position. A segment that is given none stays as it was. */
  merge(translations: readonly (SegmentTranslation | undefined)[]): Uint8Array;
}

export interface DocumentOptions {
  /** What messages call the document. */
  name: string;
  /** The languages of the translation. Only to read a file, whatever its languages are, leave them empty. */
  from: string;
  to: string;
  /** For a document that has no byte-order mark and declares no encoding. */
  encoding?: string;
  /** The anchors in it that other documents link to. */
  linked?: readonly string[];
  /** Hears what was kept, left out or converted. */
  note?: (message: string) => void;
}

/** What is to change in an earlier translation, by the keys of segments. */
export interface Changes {
  add: ReadonlySet<string>;
  /** These may give way to one that is added. */
  replace: ReadonlySet<string>;
  remove: ReadonlySet<string>;
  /** Hears which were, and whether they lengthen a list. */
  onAdded: (keys: string[], areItems: boolean) => void;
}

export interface Format {
  extract(bytes: Uint8Array, options: DocumentOptions): Document;
  /** For a format whose segments all have keys: the `old` file with entries of the `fresh` one. */
  graft?(old: Uint8Array, fresh: Uint8Array, changes: Changes, options: DocumentOptions): Uint8Array;
}

export const needsTranslation = ({ target, locked }: Segment): boolean => !target && !locked;

/** Whether a file's label surely names another language than a model's code, which may be made up, as `src` is. */
export function isOtherLanguage(label: string | undefined, code: string): label is string {
  if (!label || !/^[a-z]{2}(?![a-z])/i.test(code)) return false;
  const [named, own] = [label, code].map((name) => primaryLanguage(name).replace(/^nb$/, 'no'));
  return named !== own && /^[a-z]{2}$/.test(named);
}

export function wrongLanguage({ name, from, to }: DocumentOptions, field: string, label: string): UserError {
  if (!to) return new UserError(`${name} has ${field} "${label}", where "${from}" was expected`);
  return new UserError(
    `${name} has ${field} "${label}", but the model translates ${from} to ${to}. Use another model, or correct the file`,
  );
}

/** As XML and HTML write a language. */
export const languageTag = (code: string): string => code.replaceAll('_', '-');
