/** What is already where a translation goes. Only what is known to be tsuji's, or to exist elsewhere, is replaced. */
import { existsSync, statSync } from 'node:fs';
import { UserError } from '../../base/errors.ts';
import { asPrivateAs, type Permissions, UNLIMITED } from '../../io/permissions.ts';
import { readWhole, stampOf } from '../../io/text-file.ts';
import type { TranslationRecord } from '../../store/translation-record.ts';

export const isStream = (out: string): boolean =>
  out === '-' || /^\/dev\/(?:fd\/|std)/.test(out) || (existsSync(out) && !statSync(out).isFile());

/** Whether there is a file, and more in it than an editor leaves in an empty one. */
export const holdsText = (out: string): boolean =>
  existsSync(out) && (statSync(out).size >= 100 || readWhole(out).toString().trim() !== '');

/** Whether the machine wrote all of the file that has this digest. */
export const isMachines = (records: TranslationRecord[], digest?: string): boolean =>
  records.some(({ file }) => file.by === 'machine' && file.translation === digest);

export function notOurs(out: string, records: TranslationRecord[]): UserError {
  const problem =
    records.length > 0
      ? "is a person's work: it has been edited or reviewed since tsuji wrote it"
      : "may be a person's work: tsuji has no record of writing it";
  return new UserError(`${out} ${problem}. Choose another --out, or delete it`);
}

export function refuseChanged(out: string, stamp: string): void {
  if (stampOf(out) !== stamp)
    throw new UserError(`${out} was changed meanwhile, and is left as it is. Run this again`);
}

/** A new translation is no more readable than the file that it is made from. */
export const limitOf = (source: string, out: string): Permissions =>
  existsSync(out) || isStream(source) ? UNLIMITED : asPrivateAs([source], out);
