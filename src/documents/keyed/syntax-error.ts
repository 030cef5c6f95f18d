import { errorAt, type UserError } from '../../base/errors.ts';

/** The same limit as XML's. */
export const MAX_DEPTH = 256;

export function errorAtOffset(name: string, text: string, offset: number, problem: string): UserError {
  return errorAt(name, text.slice(0, offset).split(/\r\n?|\n/).length, problem);
}
