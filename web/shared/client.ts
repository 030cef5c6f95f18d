import type { ModelInfo, RequestOf, ResponseOf, Route, RouteName } from '../../src/server/api.ts';

/** Filled in by vite.config.ts. */
declare const ADDRESSES: Record<RouteName, Pick<Route, 'method' | 'path' | 'multipart'>>;

export type Server = ResponseOf<'models'>;

export interface ViewProps {
  server: Server;
  /** A new object whenever the model may have changed, so that what depends on it is asked for again. */
  model: ModelInfo;
  onChange: () => void;
}

export class Refusal extends Error {
  readonly status: number;

  constructor(message: string, status: number) {
    super(message);
    this.status = status;
  }
}

export const rememberKey = (key: string): void => sessionStorage.setItem('key', key);

function formOf(fields: object): FormData {
  const form = new FormData();
  for (const [name, values] of Object.entries(fields)) {
    for (const value of [values].flat()) if (value) form.append(name, value);
  }
  return form;
}

export async function call<Name extends RouteName>(
  name: Name,
  {
    model,
    job = '',
    body,
    signal,
  }: { model?: { name: string }; job?: string; body?: RequestOf<Name>; signal?: AbortSignal },
): Promise<ResponseOf<Name>> {
  const { method, path, multipart } = ADDRESSES[name];
  const key = sessionStorage.getItem('key');
  const address = path
    .replace(':job', encodeURIComponent(job))
    .replace(':model', encodeURIComponent(model?.name ?? ''));
  // Relative, so that the page also works under a proxy's prefix.
  const response = await fetch(`.${address}`, {
    method,
    signal,
    headers: {
      ...(key && { Authorization: `Bearer ${key}` }),
      ...(body && !multipart && { 'Content-Type': 'application/json' }),
    },
    body: body && (multipart ? formOf(body) : JSON.stringify(body)),
  }).catch((cause: unknown) => {
    throw new Error('The server does not answer. Is tsuji serve still running?', { cause });
  });
  if (response.ok) return response.json();
  const { error } = await response.json().catch(() => ({ error: `The server answers ${response.status}` }));
  throw new Refusal(error, response.status);
}

/** A browser reports only a broken connection when the server refuses a body that is still being sent. */
export function checkUpload(files: File[], { limits }: Server): void {
  if (files.reduce((bytes, { size }) => bytes + size, 0) > limits.uploadBytes)
    throw new Error(`The server takes at most ${limits.uploadBytes / 1e6} MB at once. Send less at a time`);
}
