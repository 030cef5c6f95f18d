import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readAllLines } from '#internal/io/lines';
import { printRow } from '../setup.ts';
import { modelOf, type Setting, timed, TSUJI } from './programs.ts';

const SENTENCES = 5000;

/** The whole command, with loading, on Kyoto sentences that the model has not seen. */
export async function compareThreads(setting: Setting): Promise<void> {
  const { data, work } = setting;
  const model = await modelOf(setting, 'kyoto-ja-en', 'baseline');
  const input = join(work, 'threads.ja');
  writeFileSync(
    input,
    (await readAllLines(join(data, 'kyoto-ja-en/more.ja.gz'))).slice(0, SENTENCES).join('\n'),
  );
  printRow(['Threads', 'Sentences/s', 'Peak MB'], true);
  for (const threads of ['1', '2']) {
    const { seconds, peakMegabytes } = await timed(work, [
      ...TSUJI,
      'translate',
      model,
      input,
      '--threads',
      threads,
    ]);
    printRow([threads, (SENTENCES / seconds).toFixed(0), peakMegabytes.toFixed(0)]);
  }
}
