import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { call, type Server } from '../shared/client.ts';
import { useActions } from '../shared/hooks.ts';
import { namedLanguages } from '../shared/language.ts';
import { asksForEncoding } from '../shared/messages.ts';
import { type Binding, Field, Problem, submitting, TextField } from '../shared/parts.tsx';
import { EncodingField } from '../views/encoding.tsx';
import {
  type Corpus,
  CorpusDrop,
  CorpusFiles,
  NO_FILES,
  requestFor,
  SampleCard,
  useSample,
} from './corpus.tsx';
import { TrainingCard } from './training-card.tsx';
import { useTrainings } from './use-trainings.ts';

const BLANK = { name: '', from: '', to: '', recipe: 'default', encoding: '' };

interface Props {
  server: Server;
  onChange: () => void;
  onUse: (name: string) => void;
}

const nameFor = (file: File): string =>
  (/[\p{L}\p{N}][^./]{0,63}/u.exec(file.name)?.[0] ?? '').replace(/[^\p{L}\p{M}\p{N}_-]+/gu, '-');

export function TrainView({ server, onChange, onUse }: Props): VNode {
  const [chosen, setChosen] = useState(NO_FILES);
  const [fields, setFields] = useState(BLANK);
  /** The name whose model the user has agreed to replace. */
  const [replaced, setReplaced] = useState<string>();
  /** The files that a training was last started on. They stay for another try, until others are dropped. */
  const [used, setUsed] = useState<typeof chosen>();
  const { run, busy, error } = useActions();
  const { trainings, ...progress } = useTrainings(onChange);
  const languages = useMemo(() => [...namedLanguages().keys()].sort(), []);
  const { name, from, to, recipe, encoding } = fields;
  const hasFiles = Object.values(chosen).flat().length > 0;
  const bind = (field: keyof typeof fields): Binding => ({
    value: fields[field],
    onValue(value) {
      setFields((before) => ({ ...before, [field]: value }));
      setReplaced(undefined);
    },
  });

  function choose(next: Corpus, dropped: File[] = []): void {
    setChosen(next);
    setReplaced(undefined);
    if (dropped.length === 0) return;
    const settings = used === chosen ? BLANK : fields;
    setFields({ ...settings, name: settings.name || nameFor(dropped[0]), encoding: '' });
  }
  const { sample, ...reading } = useSample(server, chosen, { from, to, encoding });

  const start = submitting(() =>
    run(async () => {
      await call('train', {
        body: { ...requestFor(server, chosen, fields), name, recipe, replace: String(replaced === name) },
      });
      setUsed(chosen);
      setReplaced(undefined);
      progress.reload();
    }),
  );

  return (
    <div class="column">
      <h2>Train a model</h2>
      <p class="hint">It is saved on this machine, and goes on training if you close this page.</p>
      <CorpusDrop
        title="Drop a translation memory, or choose one"
        corpus={used === chosen ? NO_FILES : chosen}
        onCorpus={choose}
      />
      {hasFiles && (
        <form class="card stack" onSubmit={start}>
          <CorpusFiles corpus={chosen} onCorpus={choose} />
          <div class="row">
            <TextField label="Name" required {...bind('name')} />
            <TextField label="From" list="languages" placeholder="as in the file" {...bind('from')} />
            <TextField label="To" list="languages" placeholder="as in the file" {...bind('to')} />
            <Field label="Recipe">
              <select value={recipe} onChange={(event) => bind('recipe').onValue(event.currentTarget.value)}>
                {server.recipes.map((one) => (
                  <option key={one}>{one}</option>
                ))}
              </select>
            </Field>
            <button
              class="primary"
              disabled={busy || !sample || trainings.some(({ state }) => state === 'running')}
            >
              Start training
            </button>
          </div>
          <datalist id="languages">
            {languages.map((language) => (
              <option key={language} value={language} />
            ))}
          </datalist>
          {server.models.some((model) => model.name === name) && (
            <label>
              <input
                type="checkbox"
                checked={replaced === name}
                onChange={(event) => setReplaced(event.currentTarget.checked ? name : undefined)}
              />{' '}
              Replace the model of this name
            </label>
          )}
          {(encoding || asksForEncoding(reading.error)) && <EncodingField {...bind('encoding')} />}
        </form>
      )}
      <Problem error={error ?? progress.error} />
      {hasFiles && <Problem error={reading.error} />}
      {hasFiles && used !== chosen && !reading.error && <SampleCard sample={sample} />}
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
