import { errorAt, type UserError } from '../../base/errors.ts';
import { lineAt } from '../../base/lines.ts';

/** The same limit as XML's. */
export const MAX_DEPTH = 256;

export function errorAtOffset(name: string, text: string, offset: number, problem: string): UserError {
  return errorAt(name, lineAt(text, offset), problem);
}
