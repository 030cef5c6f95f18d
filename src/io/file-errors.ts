import { getSystemErrorMap } from 'node:util';
import { ResourceError, UserError } from '../base/errors.ts';

const PLAIN_REASONS: Partial<Record<string, string>> = {
  ENOENT: 'no such file or folder',
  EISDIR: 'it is a folder, not a file',
};

/** A refusal by the system as a message about the user's own path. Other errors pass unchanged. */
export function fileError(error: unknown, action: 'read' | 'write', path: string): unknown {
  const { code = '', errno = 0, syscall } = error as NodeJS.ErrnoException;
  if (!syscall) return error;
  const reason = PLAIN_REASONS[code] ?? getSystemErrorMap().get(errno)?.[1] ?? code;
  return new (action === 'write' ? ResourceError : UserError)(`cannot ${action} ${path}: ${reason}`);
}
