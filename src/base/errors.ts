/** A mistake that the user can mend. The command prints its message and no stack trace. */
export class UserError extends Error {
  override name = 'UserError';
}

/** A want of disk space, memory or a working cluster. The same command can get further once it is mended. */
export class ResourceError extends UserError {}

/** A mistake at a line of a file, counted from 1. */
export function errorAt(file: string, line: number, problem: string): UserError {
  return new UserError(`${file}, line ${line}: ${problem}`);
}
