/** One element of a job array. It runs its share of the jobs, and writes down what any of them throws. */
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { serialize } from 'node:v8';
import { type Job, lookUp, STORE_MODULE } from '../store.ts';
import { answer } from '../worker.ts';
import { lookAfresh } from './shared-folder.ts';

const [folder, index] = process.argv.slice(2);
const own = (extension: string): string => join(folder, `${index}.${extension}`);

for (const job of JSON.parse(readFileSync(own('json'), 'utf8')) as Job[]) {
  lookAfresh(job.store);
  // Slurm starts an element again if its node fails.
  if (lookUp(job.store, job.key)) continue;
  const reply = await answer({ module: STORE_MODULE, name: 'runJob', args: job });
  if ('value' in reply) continue;
  console.error(reply.error.message);
  writeFileSync(own('aside'), serialize(reply));
  renameSync(own('aside'), own('failure'));
  process.exit(1);
}
