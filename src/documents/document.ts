/** What a document format is given and what it offers. */
import { UserError } from '../base/errors.ts';
import { primaryLanguage } from '../text/languages/language-code.ts';
import type { Inline, TranslatedInlines } from '../text/frame/inline.ts';
import type { MessageOptions } from '../translate/markup/message.ts';

export interface Job {
  /** What messages call the document. */
  name: string;
  from: string;
  to: string;
  note(message: string): void;
  translate(segment: Inline[], options?: MessageOptions): TranslatedInlines;
}

export interface FormatModule {
  /** Its first group is the name of the encoding, where the format declares one. */
  declaration?: RegExp;
  /** `text` has no byte-order mark. */
  translate(text: string, job: Job): string;
}

export interface Edit {
  start: number;
  end: number;
  text: string;
}

export const insertion = (at: number, text: string): Edit => ({ start: at, end: at, text });

/** Edits must not overlap. Insertions at one offset keep their order. */
export function applyEdits(text: string, edits: Edit[]): string {
  let edited = '';
  let from = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    edited += text.slice(from, edit.start) + edit.text;
    from = edit.end;
  }
  return edited + text.slice(from);
}

export const lineEndOf = (text: string): string =>
  /\r?\n/.exec(text)?.[0] ?? (text.includes('\r') ? '\r' : '\n');

/** Whether a file's label surely names another language than a model's code, which may be made up, as `src` is. */
export function isOtherLanguage(label: string | undefined, code: string): label is string {
  if (!label || !/^[a-z]{2}(?![a-z])/i.test(code)) return false;
  const [named, own] = [label, code].map((name) => primaryLanguage(name).replace(/^nb$/, 'no'));
  return named !== own && /^[a-z]{2}$/.test(named);
}

export function wrongLanguage({ name, from, to }: Job, field: string, label: string): UserError {
  return new UserError(
    `${name} has ${field} "${label}", but the model translates ${from} to ${to}. Use another model, or correct the file`,
  );
}

/** As XML and HTML write a language. */
export const languageTag = (code: string): string => code.replaceAll('_', '-');
