import type { Context } from 'hono';
import type { Env } from './bodies.ts';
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
  workers: Pick<Workers, 'run'>;
  trainings: Trainings;
  jobs: Jobs;
  log: Log;
}

/** Workers that stop what they do for a request when its client hangs up. */
export function workersFor({ env: { outgoing } }: Context<Env>, { workers }: Services): Services['workers'] {
  return { run: (edition, task, args, size) => workers.run(edition, task, args, size, outgoing) };
}
