#!/usr/bin/env node
import { Command } from 'commander';
import { VERSION } from '../base/version.ts';
import { lacksAddressSpace, rerunInLessAddressSpace } from './address-space.ts';
import { commands } from './commands/index.ts';
import { describeFailure } from './failure.ts';

if (lacksAddressSpace()) process.exit(await rerunInLessAddressSpace());

// A reader that has seen enough, such as `head`, closes the pipe.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') process.exit();
  fail(error);
});
// Exiting runs the handlers that delete temporary files; dying of the signal would not.
process.on('SIGHUP', () => process.exit(129));
process.on('SIGINT', () => process.exit(130));
process.on('SIGTERM', () => process.exit(143));

function fail(error: unknown): never {
  process.stderr.write(`${process.stderr.isTTY ? '\r\x1b[K' : ''}tsuji: ${describeFailure(error)}\n`);
  process.exit(1);
}

const program = new Command('tsuji')
  .description('Statistical machine translation: from a parallel corpus to a tuned translator.')
  .version(VERSION);
const named = Object.hasOwn(commands, process.argv[2])
  ? [commands[process.argv[2]]]
  : Object.values(commands);
for (const load of named) program.addCommand(await load());
await program.parseAsync().catch(fail);
