import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { UserError } from '../../base/errors.ts';
import { namesIn } from '../../io/folders.ts';
import { Refusal } from '../errors.ts';
import { JOB_ID, JobFolder } from './job-folder.ts';
import { Job } from './job.ts';
import type { JobSummary } from './schemas.ts';

interface Owner {
  name: string;
  folder: string;
}

/** How many jobs are held in memory. */
const MOST_OPEN = 16;

/** The saved jobs of all the models. */
export class Jobs {
  private readonly root?: string;
  /** By path, the last used last. */
  private readonly opened = new Map<string, Job>();
  private readonly summaries = new Map<string, { stamp: string; summary: JobSummary }>();

  constructor(root?: string) {
    this.root = root;
  }

  /** Beside the model and not in it, so that passing a model on does not pass on a client's documents. */
  folderOf({ name, folder }: Owner): string {
    return this.root === undefined ? `${resolve(folder)}.jobs` : resolve(this.root, name);
  }

  list(model: Owner): JobSummary[] {
    const ids = namesIn(this.folderOf(model)).filter((name) => JOB_ID.test(name));
    return ids.map((id) => this.summaryOf(model, id)).sort((a, b) => b.changed.localeCompare(a.changed));
  }

  /** It is read again if another server has written to it. */
  open(model: Owner, id: string): Job {
    const path = this.pathOf(model, id);
    const known = this.opened.get(path);
    const job = known && known.stamp === known.folder.stamp ? known : new Job(new JobFolder(path));
    this.opened.delete(path);
    this.opened.set(path, job);
    if (this.opened.size > MOST_OPEN) this.opened.delete([...this.opened.keys()][0]);
    return job;
  }

  delete(model: Owner, id: string): void {
    const path = this.pathOf(model, id);
    new JobFolder(path).delete();
    this.opened.delete(path);
    this.summaries.delete(path);
  }

  private pathOf(model: Owner, id: string): string {
    const path = join(this.folderOf(model), id);
    if (JOB_ID.test(id) && existsSync(path)) return path;
    throw new Refusal(404, 'there is no such job. It may have been deleted');
  }

  private summaryOf(model: Owner, id: string): JobSummary {
    const path = this.pathOf(model, id);
    const folder = new JobFolder(path);
    const known = this.summaries.get(path);
    if (known?.stamp === folder.stamp) return known.summary;
    try {
      const summary = { id, ...this.open(model, id).summary };
      this.summaries.set(path, { stamp: folder.stamp, summary });
      return summary;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return { id, name: id, changed: folder.changed, words: 0, confirmedWords: 0, error: error.message };
    }
  }
}
