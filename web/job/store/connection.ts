import type { RequestOf, ResponseOf } from '../../../src/server/api.ts';

type Name = 'job' | 'saveEdits' | 'review' | 'exportJob';

/** All that the store needs of a browser, so that it also runs without one. */
export interface Connection {
  /** The job's id. */
  id: string;
  call<N extends Name>(name: N, body?: RequestOf<N>): Promise<ResponseOf<N>>;
  /** Outlives the page, and is shared with other tabs. */
  storage: Pick<Storage, 'length' | 'key' | 'getItem' | 'setItem' | 'removeItem'>;
}

/** How long to wait after a failure, in milliseconds. */
export const RETRY_MS = 1500;
