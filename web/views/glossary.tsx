import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Term } from '../../src/check/terms/term.ts';
import { call, checkUpload, type ViewProps } from '../shared/client.ts';
import { DropZone } from '../shared/drop-zone.tsx';
import { counted } from '../shared/format.ts';
import { changeGlossary, termOf } from '../shared/glossary.ts';
import { useActions, useLoaded } from '../shared/hooks.ts';
import { languageName, scriptOf } from '../shared/language.ts';
import { Notes, Problem, submitting, TextField } from '../shared/parts.tsx';
import { FileProblem } from './encoding.tsx';
import { PairTable } from './pair-table.tsx';

export function GlossaryView({ server, model, onChange }: ViewProps): VNode {
  const { from, to } = model.summary;
  const { value, error, reload } = useLoaded((signal) => call('glossary', { model, signal }), [model]);
  const { run, error: failure } = useActions();
  const [source, setSource] = useState('');
  const [target, setTarget] = useState('');
  const [forbidden, setForbidden] = useState(false);
  const [editing, setEditing] = useState<Term>();
  const unread = useRef<File>(undefined);
  const [notes, setNotes] = useState<string[]>([]);
  const form = useRef<HTMLFormElement>(null);

  const change = (added: Term[], removed?: Term): Promise<number> =>
    changeGlossary(model, added, removed).finally(onChange);

  function edit(entry?: Term): void {
    setEditing(entry);
    setSource(entry?.source ?? '');
    setForbidden(!!entry?.forbidden);
    setTarget(entry?.target ?? '');
    form.current?.querySelector('input')?.focus();
  }

  const save = submitting(() =>
    run(async () => {
      const term = termOf({ source, target });
      const forms = term.target === editing?.target ? editing.forms : undefined;
      const replaced = await change([{ ...term, forms, forbidden: forbidden || undefined }], editing);
      setNotes(replaced > 0 ? ['This replaced an earlier translation of the term.'] : []);
      edit();
    }),
  );
  const add = (file: File, encoding?: string): void =>
    run(async () => {
      checkUpload([file], server);
      const read = await call('readGlossary', { model, body: { file, encoding } }).catch((error: unknown) => {
        unread.current = file;
        throw error;
      });
      const replaced = await change(read.entries);
      const outcome = `${file.name}: ${counted(read.entries.length, 'term')} read, ${replaced} replaced`;
      setNotes((before) => [...before, outcome, ...read.notes]);
    });

  return (
    <div class="column">
      <h2>Glossary</h2>
      <p class="hint">The model must use these terms. One with no translation is left as it is.</p>
      <form ref={form} class="card row" onSubmit={save}>
        <TextField
          label={`${languageName(from)} term`}
          required={!forbidden}
          {...scriptOf(from)}
          value={source}
          onValue={setSource}
        />
        <TextField
          label={`${languageName(to)} translation`}
          {...scriptOf(to)}
          value={target}
          onValue={setTarget}
        />
        <label class="check">
          <input
            type="checkbox"
            checked={forbidden}
            onChange={(event) => setForbidden(event.currentTarget.checked)}
          />{' '}
          Forbidden
        </label>
        <button class="primary">{editing ? 'Save' : 'Add'}</button>
        {editing && (
          <button type="button" onClick={() => edit()}>
            Cancel
          </button>
        )}
      </form>
      <DropZone
        title="Drop a term list to add it, or choose one"
        hint=".csv .tsv .xlsx .tbx"
        onFiles={(files) => files.forEach((file) => add(file))}
      />
      <Problem error={error} onRetry={reload} />
      <FileProblem error={failure} onRetry={(encoding) => add(unread.current as File, encoding)} />
      <div role="status">
        <Notes notes={notes} />
      </div>
      {value && (
        <PairTable
          rows={value.entries}
          languages={model.summary}
          empty="No terms yet."
          actions={(entry) => (
            <>
              {entry.forbidden && <span class="badge">Forbidden</span>}
              <button onClick={() => edit(entry)}>Edit</button>
            </>
          )}
          removal={{
            label: 'Remove',
            remove: (entry) => change([], entry),
            restore: (entry) => change([entry]),
          }}
        />
      )}
    </div>
  );
}
