import type { Log } from './errors.ts';
import type { Guard } from './guard.ts';
import type { Jobs } from './jobs/jobs.ts';
import type { Models } from './models.ts';
import type { Trainings } from './training/trainings.ts';
import type { Workers } from './workers/workers.ts';

/** What the routes of every protocol work with. */
export interface Services {
  guard: Guard;
  models: Models;
  workers: Workers;
  trainings: Trainings;
  jobs: Jobs;
  log: Log;
}
