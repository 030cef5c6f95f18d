import { ResourceError, UserError } from '../base/errors.ts';

export const WORKER_MODULE: string = import.meta.url;

export interface Call {
  /** This module, or its bundle: the one that has the same error classes as `module`. */
  worker: string;
  module: string;
  name: string;
  args: unknown;
}

const ERRORS = { ResourceError, UserError };

/** An error loses its class and its own properties, such as its code, on the way out of a thread. */
export type Reply = { value: unknown } | { error: Error; kind?: keyof typeof ERRORS; details: object };

export async function answer({ module, name, args }: Omit<Call, 'worker'>): Promise<Reply> {
  try {
    const exports = (await import(module)) as Record<string, (args: unknown) => unknown>;
    return { value: await exports[name](args) };
  } catch (thrown) {
    const error = thrown as NodeJS.ErrnoException;
    const { code, errno, syscall, path } = error;
    const kind = (['ResourceError', 'UserError'] as const).find((own) => error instanceof ERRORS[own]);
    return { error, kind, details: { code, errno, syscall, path } };
  }
}

/** What the call returned, or else throws what it threw. */
export function valueOf(reply: Reply): unknown {
  if ('value' in reply) return reply.value;
  const { error, kind, details } = reply;
  throw kind ? new ERRORS[kind](error.message) : Object.assign(error, details);
}
