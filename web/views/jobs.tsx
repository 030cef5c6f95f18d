import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { JobSummary } from '../../src/server/jobs/schemas.ts';
import { forgetUnsaved } from '../job/store/saver.ts';
import { call, checkUpload, type ViewProps } from '../shared/client.ts';
import { DropZone } from '../shared/drop-zone.tsx';
import { counted, whole } from '../shared/format.ts';
import { useActions, useLoaded } from '../shared/hooks.ts';
import { languagePair } from '../shared/language.ts';
import { Problem } from '../shared/parts.tsx';
import { hashOfJob } from '../shared/routing.ts';
import { FileProblem } from './encoding.tsx';

const DATES = new Intl.DateTimeFormat('en', { dateStyle: 'medium', timeStyle: 'short' });

/** That of the files' folder, or of the first of them. */
function nameFor(files: File[]): string {
  const tops = [...new Set(files.map(({ name }) => name.split('/')[0]))];
  return tops.length === 1 ? tops[0] : `${tops[0].slice(0, 200)} and ${counted(tops.length - 1, 'other')}`;
}

function SavedJob({ job, href, onDelete }: { job: JobSummary; href: string; onDelete: () => void }): VNode {
  const { name, changed, words, confirmedWords, error } = job;
  const [isAsking, setAsking] = useState(false);
  return (
    <li class="card">
      <div class="row spread">
        <a href={href}>
          <bdi>{name}</bdi>
        </a>
        <button
          class="quiet"
          aria-label={`Delete ${name}`}
          aria-expanded={isAsking}
          onClick={() => setAsking(!isAsking)}
        >
          Delete…
        </button>
      </div>
      {error ? (
        <Problem error={new Error(error)} />
      ) : (
        <p class="progress">
          <progress aria-label="Confirmed words" max={words || 1} value={confirmedWords} />
          <span class="hint">
            {whole(confirmedWords)} of {counted(words, 'word')} · {DATES.format(new Date(changed))}
          </span>
        </p>
      )}
      {isAsking && (
        <p class="problem">
          <span>This deletes its files and drafts for good. What it taught stays under Corrections.</span>
          <button onClick={onDelete}>Delete for good</button>
        </p>
      )}
    </li>
  );
}

export function JobsView({ server, model }: ViewProps): VNode {
  const { value, error, reload } = useLoaded((signal) => call('jobs', { model, signal }), []);
  const [opening, deleting] = [useActions(), useActions()];
  const dropped = useRef<File[]>([]);

  const open = (files: File[], encoding?: string): void =>
    opening.run(async () => {
      dropped.current = files;
      checkUpload(files, server);
      const { id } = await call('createJob', {
        model,
        body: { 'files[]': files, name: nameFor(files), encoding },
      });
      location.hash = hashOfJob(model, id);
    });
  const remove = (id: string): void =>
    deleting.run(async () => {
      await call('deleteJob', { model, job: id });
      forgetUnsaved({ id, storage: localStorage });
      reload();
    });

  return (
    <div class="column">
      <h2>Jobs</h2>
      <p class="hint">
        {languagePair(model.summary)}. Review a translation row by row, or download it as it is. Your work is
        saved as you type.
      </p>
      <DropZone
        takesFolders
        title={opening.busy ? 'Opening…' : 'Drop files to translate, or choose them'}
        hint={server.documentExtensions.map((extension) => `.${extension}`).join(' ')}
        onFiles={open}
      />
      <FileProblem error={opening.error} onRetry={(encoding) => open(dropped.current, encoding)} />
      <Problem error={error ?? deleting.error} onRetry={error && reload} />
      {value?.jobs.length === 0 && <p class="empty">No saved jobs yet.</p>}
      <ul class="jobs" aria-label="Saved jobs">
        {value?.jobs.map((job) => (
          <SavedJob
            key={job.id}
            job={job}
            href={hashOfJob(model, job.id)}
            onDelete={() => deleting.busy || remove(job.id)}
          />
        ))}
      </ul>
    </div>
  );
}
