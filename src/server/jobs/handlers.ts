/** What the routes of jobs do. */
import { randomUUID } from 'node:crypto';
import { UserError } from '../../base/errors.ts';
import { sum } from '../../base/lists.ts';
import type { Handlers } from '../api.ts';
import { checkSize } from '../bodies.ts';
import type { ServedModel } from '../served-model.ts';
import type { Services } from '../services.ts';
import { plainPaths } from '../uploads.ts';
import type { Edition } from '../workers/messages.ts';
import { JobFolder } from './job-folder.ts';
import type { Job } from './job.ts';
import type { JOB_ROUTES } from './routes.ts';
import type { Changes } from './schemas.ts';
import type { Edit } from './shared/edits.ts';
import { flatText, type Row } from './shared/pieces.ts';

/** Reading text is about so many times quicker than translating it, so most files are short requests. */
const READING_SPEEDUP = 500;

const editionIds = new WeakMap<Edition, string>();

function idOf(edition: Edition): string {
  const id = editionIds.get(edition) ?? randomUUID();
  editionIds.set(edition, id);
  return id;
}

const sizeOf = (rows: Row[]): number => checkSize(sum(rows.map(({ source }) => flatText(source).length)));

function editionFor(job: Job, model: ServedModel): Edition {
  job.checkLanguages(model);
  return model.edition;
}

export function jobHandlers({ models, workers, jobs }: Services): Pick<Handlers, keyof typeof JOB_ROUTES> {
  const open = (name: string, id: string): [Job, ServedModel] => [
    jobs.open(models.get(name), id),
    models.get(name),
  ];
  const save = (job: Job, model: ServedModel, edits: Edit[], since?: string): Changes => {
    const { warning, ...changes } = job.save(edits, model, since);
    return { ...changes, warning: warning && models.withoutPaths(warning), edition: idOf(model.edition) };
  };
  return {
    jobs: (name) => ({ jobs: jobs.list(models.get(name)) }),

    async createJob(name, { 'files[]': given, pasted: isPasted, encoding, name: title }) {
      const model = models.get(name);
      const paths = plainPaths(given);
      const uploads = await Promise.all(
        given.map(async (file, at) => ({
          name: paths[at],
          encoding,
          bytes: new Uint8Array(await file.arrayBuffer()),
        })),
      );
      const size = sum(given.map((file) => file.size)) / READING_SPEEDUP;
      const { rows, kept, ...read } = await workers.run(
        model.edition,
        'readJob',
        { uploads, isPasted },
        size,
      );
      const { from, to } = model;
      const header = {
        ...read,
        name: title ?? paths[0].split('/')[0],
        from,
        to,
        created: new Date().toISOString(),
      };
      const originals = kept.map((at) => uploads[at].bytes);
      return { id: await JobFolder.create(jobs.folderOf(model), { header, rows }, originals) };
    },

    job(name, _, id) {
      const [job, model] = open(name, id);
      return {
        ...save(job, model, []),
        header: job.header,
        rows: job.rows,
        proposals: [...job.proposals.values()],
      };
    },

    deleteJob(name, _, id) {
      jobs.delete(models.get(name), id);
      return {};
    },

    saveEdits: (name, { edits, since }, id) => save(...open(name, id), edits, since),

    async review(name, args, id) {
      const [job, model] = open(name, id);
      const rows = args.rows.map((at) => job.rowAt(at));
      const drafts = args.drafts.map(({ row, target }) => ({ row: job.rowAt(row, target), target }));
      const size = sizeOf([...rows, ...drafts.map(({ row }) => row)]);
      const edition = editionFor(job, model);
      const found = await workers.run(edition, 'review', { rows, drafts }, args.background ? Infinity : size);
      const proposals = found.proposals.map((proposal, at) => ({ ...proposal, row: args.rows[at] }));
      if (edition === model.edition) jobs.open(model, id).keep(proposals);
      return { proposals, flags: found.flags };
    },

    aids(name, args, id) {
      const [job, model] = open(name, id);
      const row = job.rowAt(args.row);
      return workers.run(editionFor(job, model), 'aids', row, sizeOf([row]));
    },

    analyzeJob(name, _, id) {
      const [job, model] = open(name, id);
      const rows = job.rows.map((row, at) => ({ ...row, locked: job.isDone(at) }));
      return workers.run(editionFor(job, model), 'analyzeJob', { name: job.header.name, rows }, Infinity);
    },

    async exportJob(name, { format, rows: shown }, id) {
      const [job, model] = open(name, id);
      const { header, folder } = job;
      if (shown.length !== job.rows.length) throw new UserError(`the job has ${job.rows.length} rows`);
      const rows = shown.map((one, at) => ({ ...job.rowAt(at, one.target), ...one }));
      const files = header.files.map((file, at) => ({ ...file, bytes: folder.readOriginal(at) }));
      const { bytes, ...rest } = await workers.run(
        model.edition,
        'exportJob',
        { header, files, rows, format },
        Infinity,
      );
      return { ...rest, base64: Buffer.from(bytes).toString('base64') };
    },
  };
}
