import type { ContentfulStatusCode } from 'hono/utils/http-status';
import type { z } from 'zod';
import { UserError } from '../base/errors.ts';

/** A request that is turned down with another status than 400. */
export class Refusal extends UserError {
  readonly status: ContentfulStatusCode;

  constructor(status: ContentfulStatusCode, message: string) {
    super(message);
    this.status = status;
  }
}

export type Log = (line: string) => void;

/** Where a fault of ours arose. Its message is left out, because it may quote a user's text. */
export function traceOf(error: unknown): string {
  const { name, code, message = '', stack = '' } = error as NodeJS.ErrnoException;
  const frames = stack.slice(stack.indexOf(message) + message.length).match(/^ {4}at .*/gm) ?? [];
  return [`internal error: ${code ?? name}`, ...frames].join('\n');
}

/** What a client is told. Only our own faults are logged. */
export function refusalFor(error: unknown, log: Log): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof UserError) return new Refusal(400, error.message);
  log(traceOf(error));
  return new Refusal(500, "internal error: see the server's log");
}

/** Names the first fault, and never quotes the value, which may be huge. */
export function checked<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new UserError(`Invalid request: ${path.length > 0 ? `${path.join('.')}: ` : ''}${message}`);
}
