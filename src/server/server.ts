import { getRequestListener } from '@hono/node-server';
import { createApp } from './app.ts';
import { Guard, type GuardOptions } from './guard.ts';
import { listen, type ListenOptions, type RunningServer } from './http.ts';
import { Jobs } from './jobs/jobs.ts';
import { modelFoldersIn, Models } from './models.ts';
import { Trainings } from './training/trainings.ts';
import { type WorkerOptions, Workers } from './workers/workers.ts';

export interface ServerOptions extends GuardOptions, ListenOptions, WorkerOptions {
  /** A folder of models, in which those that are trained here are saved. */
  models?: string;
  /** Where jobs are kept, if not beside their models. */
  jobs?: string;
}

const USUAL_MODELS_FOLDER = 'tsuji-models';
const REFRESH_MS = 1000;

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
    if (!guard.keepOutOthers(http.url))
      log('Every user of this computer can use this server. If it is shared, set TSUJI_API_KEY');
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
