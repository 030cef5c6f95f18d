import { once } from 'node:events';
import { createServer, type RequestListener, type ServerResponse } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { UserError } from '../base/errors.ts';
import { createApp } from './app.ts';
import type { Log } from './errors.ts';
import { Guard, type GuardOptions } from './guard.ts';
import { Jobs } from './jobs/jobs.ts';
import { modelFoldersIn, Models } from './models.ts';
import { Trainings } from './training/trainings.ts';
import { type WorkerOptions, Workers } from './workers/workers.ts';

export interface ServerOptions extends GuardOptions, WorkerOptions {
  /** 0 takes any that is free. */
  port: number;
  /** A folder of models, in which those that are trained here are saved. */
  models?: string;
  /** Where jobs are kept, if not beside their models. */
  jobs?: string;
  log: Log;
}

export interface RunningServer {
  url: string;
  /** Takes no more requests, and finishes those that it has, and any training. */
  close(): Promise<void>;
}

const USUAL_MODELS_FOLDER = 'tsuji-models';
const REFRESH_MS = 1000;
/** Longer than clients and proxies keep an idle connection, so that it is never closed under a request. */
const KEEP_ALIVE_MS = 75_000;
/** Room for a long paragraph, percent-encoded in a query. */
const HEADER_BYTES = 256_000;

async function listen(answer: RequestListener, { host, port }: ServerOptions): Promise<RunningServer> {
  const open = new Set<ServerResponse>();
  const closeIfDone = (): void => {
    if (!server.listening && open.size === 0) server.closeAllConnections();
  };
  const server = createServer(
    { keepAliveTimeout: KEEP_ALIVE_MS, maxHeaderSize: HEADER_BYTES },
    (request, response) => {
      open.add(response);
      if (!server.listening) response.shouldKeepAlive = false;
      response.on('close', () => {
        open.delete(response);
        closeIfDone();
      });
      answer(request, response);
    },
  );
  await once(server.listen(port, host), 'listening').catch(({ code }: NodeJS.ErrnoException) => {
    const reason = code === 'EADDRINUSE' ? 'it is in use' : code;
    throw new UserError(
      `cannot listen on port ${port} of ${host}: ${reason}. Choose another --port or --host`,
    );
  });
  return {
    url: `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    async close() {
      const closed = once(server.close(), 'close');
      for (const response of open) response.shouldKeepAlive = false;
      closeIfDone();
      await closed;
    },
  };
}

/** Serves the model `folders`. Those in the usual folder are not shown unasked beside others. */
export async function startServer(folders: string[], options: ServerOptions): Promise<RunningServer> {
  const { log, models: modelsFolder = USUAL_MODELS_FOLDER } = options;
  const guard = new Guard(options);
  const workers = new Workers(options);
  const models = new Models(workers, log, [modelsFolder, options.jobs ?? modelsFolder]);
  const trainings = new Trainings(modelsFolder, models, options);
  const jobs = new Jobs(options.jobs);
  const answer = getRequestListener(createApp({ guard, models, workers, trainings, jobs, log }).fetch);
  try {
    const found = folders.length === 0 || options.models ? modelFoldersIn(modelsFolder) : [];
    for (const folder of [...folders, ...found]) await models.add(folder);
    const http = await listen((request, response) => void answer(request, response), options);
    const timer = setInterval(() => void models.refresh(), REFRESH_MS);
    return {
      url: http.url,
      async close() {
        clearInterval(timer);
        await http.close();
        await trainings.finish();
        await workers.close();
      },
    };
  } catch (error) {
    await workers.close();
    throw error;
  }
}
