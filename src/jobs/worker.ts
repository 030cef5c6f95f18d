import { UserError } from '../base/errors.ts';

export interface Call {
  module: string;
  name: string;
  args: unknown;
}

/** An error loses its class and its code on the way out of a thread, so both travel beside it. */
export type Reply = { value: unknown } | { error: Error; user: boolean; code?: string; syscall?: string };

export default async function answer({ module, name, args }: Call): Promise<Reply> {
  try {
    const exports = (await import(module)) as Record<string, (args: unknown) => unknown>;
    return { value: await exports[name](args) };
  } catch (thrown) {
    const error = thrown as NodeJS.ErrnoException;
    return { error, user: error instanceof UserError, code: error.code, syscall: error.syscall };
  }
}
