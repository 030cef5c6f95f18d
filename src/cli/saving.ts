import { asPrivateAs, forAnyGroup, whenNew } from '../io/permissions.ts';
import { refuseOverwrite } from '../store/destination.ts';

/** For a command that saves one file made of `inputs`: refuses a bad place, and keeps a new file as private as they are. */
export function prepareToSave(out: string, inputs: readonly string[]): void {
  refuseOverwrite(out, inputs);
  const { mode } = whenNew(0o777, { mode: forAnyGroup(asPrivateAs(inputs, out).mode) });
  process.umask(0o777 & ~mode);
}
