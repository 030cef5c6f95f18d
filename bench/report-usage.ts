/** Loaded into a measured process: on exit, it writes what the process used to descriptor 3. */
import { writeSync } from 'node:fs';

process.on('exit', () => writeSync(3, JSON.stringify(process.resourceUsage())));
