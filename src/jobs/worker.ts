import { UserError } from '../base/errors.ts';

export interface Call {
  module: string;
  name: string;
  args: unknown;
}

/** An error loses its class and its own properties, such as its code, on the way out of a thread. */
export type Reply = { value: unknown } | { error: Error; user: boolean; details: object };

export default async function answer({ module, name, args }: Call): Promise<Reply> {
  try {
    const exports = (await import(module)) as Record<string, (args: unknown) => unknown>;
    return { value: await exports[name](args) };
  } catch (thrown) {
    const error = thrown as NodeJS.ErrnoException;
    const { code, errno, syscall, path } = error;
    return { error, user: error instanceof UserError, details: { code, errno, syscall, path } };
  }
}
