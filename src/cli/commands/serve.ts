import { Command, Option } from 'commander';
import type { ServerOptions } from '../../server/server.ts';
import { collect, threadsOption, wholeNumber } from '../options.ts';

/**
 * Ctrl-C goes to every process of a command, and one that started us, such as npx or tsuji itself under
 * `ulimit -v`, passes it on as well. A signal this soon after the first is that echo.
 */
const ECHO_MS = 500;

/** Sets aside the handlers that exit at once, until the first signal and its echo have come. */
function firstSignal(): Promise<void> {
  const usual = (['SIGINT', 'SIGTERM'] as const).map((signal) => ({
    signal,
    handlers: process.listeners(signal),
  }));
  return new Promise((resolve) => {
    const restore = (): void => {
      for (const { signal, handlers } of usual) {
        for (const handler of handlers) process.on(signal, handler);
        process.off(signal, stop);
      }
    };
    let timer: NodeJS.Timeout | undefined;
    const stop = (): void => {
      timer ??= setTimeout(restore, ECHO_MS).unref();
      resolve();
    };
    for (const { signal } of usual) process.removeAllListeners(signal).on(signal, stop);
  });
}

export const serveCommand: Command = new Command('serve')
  .description("open the workbench, and serve models to translators' tools")
  .argument('[model...]', 'model folders (default: all in the --models folder)')
  .option('--port <n>', 'port to listen on; 0 takes any that is free', wholeNumber(0, 65_535), 5000)
  .option('--host <address>', 'address to listen on; any but loopback needs an API key', '127.0.0.1')
  .addOption(new Option('--api-key <key>', 'ask every client for this key').env('TSUJI_API_KEY'))
  .option('--allow-host <name>', 'a further name that the server is reached by; repeatable', collect)
  .option('--cors <origin>', 'a web site whose pages may call the server; repeatable', collect)
  .option(
    '--models <folder>',
    'serve the models here, and save newly trained ones here (default: tsuji-models)',
  )
  .option('--jobs <folder>', "keep the workbench's jobs here (default: MODEL.jobs, beside each model)")
  .option('--queue <n>', 'requests that may wait', wholeNumber(0), 1000)
  .option('--timeout <seconds>', 'time that a request may take', wholeNumber(1, 86_400), 600)
  .addOption(threadsOption())
  .action(async (folders: string[], options: Omit<ServerOptions, 'log'>) => {
    const { startServer } = await import('../../server/server.ts');
    const server = await startServer(folders, { ...options, log: console.error });
    const stopped = firstSignal();
    console.error(`Open ${server.url}`);
    await stopped;
    console.error('Finishing what has begun. Press Ctrl-C again to stop at once');
    await server.close();
  });
