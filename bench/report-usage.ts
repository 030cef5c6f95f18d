/** Loaded into a measured process: on exit or SIGUSR2, it writes what the process has used to descriptor 3. */
import { writeSync } from 'node:fs';

for (const event of ['exit', 'SIGUSR2'])
  process.on(event, () => writeSync(3, JSON.stringify(process.resourceUsage())));
