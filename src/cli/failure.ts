import { getSystemErrorMap } from 'node:util';
import { UserError } from '../base/errors.ts';

/** One line for a user's mistake or a refusal by the system; a stack trace only for our own faults. */
export function describeFailure(error: unknown): string {
  if (error instanceof UserError) return error.message;
  const { code, syscall, path, stack } = error as NodeJS.ErrnoException;
  if (!syscall) return `internal error: ${stack ?? String(error)}`;
  const reason = [...getSystemErrorMap().values()].find(([name]) => name === code)?.[1] ?? code;
  return path ? `${path}: ${reason}` : `cannot ${syscall}: ${reason}`;
}
