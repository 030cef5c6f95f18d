import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { call, checkUpload, type Server } from '../shared/client.ts';
import { DropZone } from '../shared/drop-zone.tsx';
import { useActions, useLoaded } from '../shared/hooks.ts';
import { type Binding, Field, Problem, submitting, TextField } from '../shared/parts.tsx';
import { EncodingField } from './encoding.tsx';
import { TrainingCard } from './training-card.tsx';

const POLL_MS = 500;

interface Props {
  server: Server;
  onChange: () => void;
  onUse: (name: string) => void;
}

const nameFor = (file: File): string =>
  (/[\p{L}\p{N}][^.]{0,63}/u.exec(file.name)?.[0] ?? '').replace(/[^\p{L}\p{M}\p{N}_-]+/gu, '-');

export function TrainView({ server, onChange, onUse }: Props): VNode {
  const [files, setFiles] = useState<File[]>([]);
  const [fields, setFields] = useState({ name: '', from: '', to: '', recipe: 'default', encoding: '' });
  const bind = (field: keyof typeof fields): Binding => ({
    value: fields[field],
    onValue: (value: string) => setFields((before) => ({ ...before, [field]: value })),
  });
  const { run, busy, error } = useActions();

  const progress = useLoaded((signal) => call('trainings', { signal }), []);
  const trainings = progress.value?.trainings ?? [];
  const isRunning = trainings.some(({ state }) => state === 'running');
  useEffect(() => {
    const timer = isRunning ? setTimeout(progress.reload, POLL_MS) : undefined;
    return () => clearTimeout(timer);
  }, [progress.value, progress.error]);
  const ready = trainings.flatMap(({ name, state }) => (state === 'done' ? name : [])).join();
  useEffect(() => {
    if (ready) onChange();
  }, [ready]);

  function add(dropped: File[]): void {
    setFiles([...files.filter((file) => dropped.every(({ name }) => name !== file.name)), ...dropped]);
    if (!fields.name) bind('name').onValue(nameFor(dropped[0]));
  }
  const start = submitting((form) =>
    run(async () => {
      checkUpload(files, server);
      const replace = String(new FormData(form).has('replace'));
      await call('train', { body: { ...fields, replace, 'files[]': files } });
      progress.reload();
    }),
  );

  return (
    <div class="column">
      <h2>Train a model</h2>
      <p class="hint">It is saved in {server.modelsFolder}, and goes on training if you close this page.</p>
      <DropZone
        title="Drop a translation memory, or choose one"
        hint=".tmx .xliff .po .tsv .csv .xlsx, or two text files that match line for line"
        onFiles={add}
      />
      {files.length > 0 && (
        <form class="card stack" onSubmit={start}>
          <ul class="chips" aria-label="Training files">
            {files.map((file) => (
              <li key={file.name}>
                <bdi>{file.name}</bdi>
                <button
                  type="button"
                  aria-label={`Leave out ${file.name}`}
                  onClick={() => setFiles(files.filter((other) => other !== file))}
                >
                  ×
                </button>
              </li>
            ))}
          </ul>
          <div class="row">
            <TextField label="Name" required {...bind('name')} />
            <TextField label="From" placeholder="as in the file" {...bind('from')} />
            <TextField label="To" placeholder="as in the file" {...bind('to')} />
            <Field label="Recipe">
              <select
                value={fields.recipe}
                onChange={(event) => bind('recipe').onValue(event.currentTarget.value)}
              >
                {server.recipes.map((recipe) => (
                  <option key={recipe}>{recipe}</option>
                ))}
              </select>
            </Field>
            <button class="primary" disabled={busy || isRunning}>
              Start training
            </button>
          </div>
          {server.models.some(({ name }) => name === fields.name) && (
            <label>
              <input type="checkbox" name="replace" /> Replace the model of this name
            </label>
          )}
          <EncodingField {...bind('encoding')} />
        </form>
      )}
      <Problem error={error ?? progress.error} />
      {trainings.toReversed().map((training) => (
        <TrainingCard
          key={training.name}
          training={training}
          onUse={() => onUse(training.name)}
          onStop={() => run(() => call('cancelTraining', { model: training }))}
        />
      ))}
    </div>
  );
}
