import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** V8 does not count shared buffers when it decides to collect, so dead ones can stay for ever. */
export function collectGarbage(): void {
  setFlagsFromString('--expose-gc');
  // Buffers are freed in the background, and a second collection waits for that.
  runInNewContext('gc(); gc();');
}
