import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { download } from '../shared/download.ts';
import { whole } from '../shared/format.ts';
import { useActions } from '../shared/hooks.ts';
import { Dialog, Notes, Problem } from '../shared/parts.tsx';
import { Analysis } from './analysis.tsx';
import { type Command, COMMANDS } from './commands.ts';
import type { JobProps } from './context.ts';
import type { JobStore } from './store/store.ts';

const FORMATS = { document: 'Download', xliff: 'XLIFF', tmx: 'TMX' } as const;
const TYPING_KEYS = [
  ['Tab', 'Take the grey completion; so does Enter'],
  ['→', 'Take its next word; ← in right-to-left text'],
  ['Esc', 'Hide it'],
  ['Shift+Enter', 'Break the line'],
];

/** Settles once every row has a translation, or the model has failed. */
function translated(store: JobStore): Promise<void> {
  return new Promise((resolve, reject) => {
    const look = (): void => {
      const { waiting } = store.progress();
      if (waiting > 0 && !store.reviewer.error) return;
      stop();
      if (waiting > 0)
        reject(new Error(`Not every row has a translation yet. ${store.reviewer.error?.message}`));
      else resolve();
    };
    const stop = store.listen(look);
    look();
  });
}

function Keys(): VNode {
  const commands = Object.values<Command>(COMMANDS).map(({ keys, does }) => [
    keys[0].replace('ArrowDown', '↓').replace('ArrowUp', '↑').replace('Escape', 'Esc'),
    does,
  ]);
  return (
    <dl class="facts">
      {[...commands, ...TYPING_KEYS].map(([key, does]) => (
        <>
          <dt>
            <kbd>{key}</kbd>
          </dt>
          <dd>{does}</dd>
        </>
      ))}
    </dl>
  );
}

export function Toolbar(props: JobProps & { id: string }): VNode {
  const { store } = props;
  const { header, saver } = store;
  const { run, busy, error } = useActions();
  const [notes, setNotes] = useState<string[]>([]);
  const { words, confirmed, waiting } = store.progress();
  const save = (format: keyof typeof FORMATS): void =>
    run(async () => {
      if (format !== 'tmx') await translated(store);
      const file = await store.export(format);
      download(file);
      setNotes(file.notes);
    });
  const copy = (): void =>
    run(async () => {
      await navigator.clipboard.writeText(store.text());
      store.say('Copied the translation.');
    });

  return (
    <header class="toolbar">
      <h2>
        <bdi>{header.name}</bdi>
      </h2>
      <p class="progress">
        <progress aria-label="Confirmed words" max={words || 1} value={confirmed} />
        <span class="hint">
          {whole(confirmed)} of {whole(words)} words
          {waiting > 0 && ` · ${whole(waiting)} to translate`} ·{' '}
          <span class="saving">
            {saver.unsaved.size === 0 ? 'Saved' : saver.error ? 'Not saved' : 'Saving…'}
          </span>
        </span>
      </p>
      <div class="buttons">
        {header.notes.length > 0 && (
          <Dialog title="Notes" label={`Notes (${header.notes.length})`}>
            <Notes notes={header.notes} />
          </Dialog>
        )}
        <Dialog title="Analysis">
          <Analysis {...props} />
        </Dialog>
        <Dialog title="Keys">
          <Keys />
        </Dialog>
        {isSecureContext && (
          <button disabled={waiting > 0} onClick={copy}>
            Copy
          </button>
        )}
        {(['tmx', 'xliff', 'document'] as const).map((format) => (
          <button
            key={format}
            class={format === 'document' ? 'primary' : undefined}
            aria-busy={busy}
            onClick={() => busy || save(format)}
          >
            {format === 'document' && busy && waiting > 0 ? 'Translating…' : FORMATS[format]}
          </button>
        ))}
      </div>
      <Problem error={error} />
      <Notes notes={notes} />
    </header>
  );
}
