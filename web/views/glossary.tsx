import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Pair } from '../../src/memory/memory.ts';
import { call, checkUpload, type ViewProps } from '../shared/client.ts';
import { DropZone } from '../shared/drop-zone.tsx';
import { counted } from '../shared/format.ts';
import { useActions, useLoaded } from '../shared/hooks.ts';
import { languageName, scriptOf } from '../shared/language.ts';
import { Notes, Problem, submitting, TextField } from '../shared/parts.tsx';
import { EncodingField } from './encoding.tsx';
import { PairTable } from './pair-table.tsx';

export function GlossaryView({ server, model, onChange }: ViewProps): VNode {
  const { from, to } = model.summary;
  const { value, error, reload } = useLoaded((signal) => call('glossary', { model, signal }), [model]);
  const { run, error: failure } = useActions();
  const [source, setSource] = useState('');
  const [target, setTarget] = useState('');
  const [editing, setEditing] = useState<Pair>();
  const [encoding, setEncoding] = useState('');
  const [notes, setNotes] = useState<string[]>([]);
  const form = useRef<HTMLFormElement>(null);

  /** Starts from the saved glossary, which another window may have changed. Gives how many terms it replaced. */
  async function change(added: Pair[], removed?: Pair): Promise<number> {
    const { entries } = await call('glossary', { model });
    const targets = new Map(added.map((entry) => [entry.source, entry.target]));
    const others = entries.filter(
      (entry) => entry.source !== removed?.source || entry.target !== removed.target,
    );
    const kept = others.filter((entry) => !targets.has(entry.source));
    await call('setGlossary', { model, body: { entries: [...kept, ...added] } });
    onChange();
    return others.length - kept.length;
  }

  function edit(entry?: Pair): void {
    setEditing(entry);
    setSource(entry?.source ?? '');
    setTarget(entry?.target ?? '');
    form.current?.querySelector('input')?.focus();
  }

  const save = submitting(() =>
    run(async () => {
      const replaced = await change(
        [{ source: source.trim(), target: target.trim() || source.trim() }],
        editing,
      );
      setNotes(replaced > 0 ? ['This replaced an earlier translation of the term.'] : []);
      edit();
    }),
  );
  const add = (file: File): void =>
    run(async () => {
      checkUpload([file], server);
      const read = await call('readGlossary', { model, body: { file, encoding } });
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
          required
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
        <button class="primary">{editing ? 'Save' : 'Add'}</button>
        {editing && (
          <button type="button" onClick={() => edit()}>
            Cancel
          </button>
        )}
      </form>
      <Problem error={error} onRetry={reload} />
      <Problem error={failure} />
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
              <button onClick={() => edit(entry)}>Edit</button>
              <button onClick={() => run(() => change([], entry))}>Remove</button>
            </>
          )}
        />
      )}
      <DropZone
        title="Drop a term list to add it, or choose one"
        hint=".csv .tsv .xlsx .tbx"
        onFiles={(files) => files.forEach(add)}
      />
      <EncodingField value={encoding} onValue={setEncoding} />
    </div>
  );
}
