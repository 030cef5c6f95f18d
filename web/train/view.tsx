import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { RequestOf } from '../../src/server/api.ts';
import { call, checkUpload, type Server } from '../shared/client.ts';
import { DropZone } from '../shared/drop-zone.tsx';
import { counted } from '../shared/format.ts';
import { useActions, useLoaded } from '../shared/hooks.ts';
import { codeOf, languagePair, namedLanguages } from '../shared/language.ts';
import { asksForEncoding } from '../shared/messages.ts';
import { type Binding, Card, Field, Notes, Problem, submitting, TextField } from '../shared/parts.tsx';
import { EncodingField } from '../views/encoding.tsx';
import { Pairs } from '../views/pair-table.tsx';
import { TrainingCard } from './training-card.tsx';
import { useTrainings } from './use-trainings.ts';

/** How long typing must rest before the files are read again, in milliseconds. */
const READING_PAUSE = 500;

const BLANK = { name: '', from: '', to: '', recipe: 'default', encoding: '' };
const NO_FILES = { files: [] as File[] };
type Side = keyof typeof NO_FILES;

interface Props {
  server: Server;
  onChange: () => void;
  onUse: (name: string) => void;
}

const nameFor = (file: File): string =>
  (/[\p{L}\p{N}][^./]{0,63}/u.exec(file.name)?.[0] ?? '').replace(/[^\p{L}\p{M}\p{N}_-]+/gu, '-');

function Chosen({
  label,
  files,
  onFiles,
}: {
  label: string;
  files: File[];
  onFiles: (files: File[]) => void;
}): VNode {
  // A folder stands for all its files.
  const topOf = ({ name }: File): string => name.split('/')[0];
  return (
    <ul class="chips" aria-label={label}>
      {[...new Set(files.map(topOf))].map((name) => (
        <li key={name}>
          <bdi>{name}</bdi>
          <button
            type="button"
            aria-label={`Leave out ${name}`}
            onClick={() => onFiles(files.filter((file) => topOf(file) !== name))}
          >
            ×
          </button>
        </li>
      ))}
    </ul>
  );
}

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

  function add(side: Side, dropped: File[]): void {
    const [before, settings] = used === chosen ? [NO_FILES, BLANK] : [chosen, fields];
    const others = before[side].filter((file) => dropped.every((other) => other.name !== file.name));
    setChosen({ ...before, [side]: [...others, ...dropped] });
    setFields({ ...settings, name: settings.name || nameFor(dropped[0]), encoding: '' });
    setReplaced(undefined);
  }

  function filesToSend(): RequestOf<'readPairs'> {
    checkUpload(Object.values(chosen).flat(), server);
    return { 'files[]': chosen.files, from: codeOf(from), to: codeOf(to), encoding };
  }
  const question = useMemo(() => ({}), [chosen, from, to, encoding]);
  const reading = useLoaded(
    async (signal) =>
      hasFiles ? { question, ...(await call('readPairs', { signal, body: filesToSend() })) } : undefined,
    [question],
    READING_PAUSE,
  );
  const sample = reading.value?.question === question ? reading.value : undefined;

  const start = submitting(() =>
    run(async () => {
      await call('train', { body: { ...filesToSend(), name, recipe, replace: String(replaced === name) } });
      setUsed(chosen);
      setReplaced(undefined);
      progress.reload();
    }),
  );

  return (
    <div class="column">
      <h2>Train a model</h2>
      <p class="hint">It is saved on this machine, and goes on training if you close this page.</p>
      <DropZone
        title="Drop a translation memory, or choose one"
        hint=".tmx .xliff .po .tsv .csv .xlsx, or two text files that match line for line"
        onFiles={(files) => add('files', files)}
      />
      {hasFiles && (
        <form class="card stack" onSubmit={start}>
          <Chosen
            label="Training files"
            files={chosen.files}
            onFiles={(files) => setChosen({ ...chosen, files })}
          />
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
      {hasFiles && used !== chosen && !reading.error && (
        <Card
          title="The pairs"
          hint={
            sample
              ? `${counted(sample.count, 'pair')}, ${languagePair(sample)}. Check that these translate each other.`
              : 'Reading the files…'
          }
        >
          {sample && <Notes notes={sample.notes.filter((note) => !note.startsWith('The first pair'))} />}
          {sample && <Pairs rows={sample.pairs} languages={sample} />}
        </Card>
      )}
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
