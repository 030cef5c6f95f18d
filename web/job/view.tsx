import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { ModelInfo } from '../../src/server/api.ts';
import { call } from '../shared/client.ts';
import { useLoaded } from '../shared/hooks.ts';
import { Problem } from '../shared/parts.tsx';
import { Aids } from './aids/panel.tsx';
import { type Command, COMMANDS, runCommand } from './commands.ts';
import type { JobProps } from './context.ts';
import type { Editing } from './editor/target-editor.tsx';
import { Finder } from './finder.tsx';
import { Grid } from './grid.tsx';
import { JobStore } from './store/store.ts';
import { nextTag } from './store/wording.ts';
import { Toolbar } from './toolbar.tsx';

/** A request to save that hangs for so many milliseconds is sent again. */
const PATIENCE_MS = 15_000;

const openJob = (model: { name: string }, id: string): Promise<JobStore> =>
  JobStore.open({
    id,
    storage: localStorage,
    call: (name, body) =>
      call(name, {
        model,
        job: id,
        body,
        signal: name === 'saveEdits' ? AbortSignal.timeout(PATIENCE_MS) : undefined,
      }),
  });

/** The buttons for what the keys do to the current row. */
function Actions(props: JobProps): VNode {
  const { store, editing } = props;
  const { sheet, current, history } = store;
  const { state, target } = sheet.shown(current);
  const button = (label: string, act: Command | (() => void), isOn = true): VNode => (
    <button
      class={act === COMMANDS.confirm ? 'primary' : undefined}
      title={'keys' in act ? act.keys[0] : undefined}
      disabled={!isOn}
      onClick={() => {
        if ('run' in act) act.run(props);
        else act();
        editing.current.box?.focus();
      }}
    >
      {label}
    </button>
  );
  return (
    <footer class="actions">
      <p role="status">{store.notice}</p>
      {nextTag(sheet.rows[current], target) !== undefined &&
        state !== 'waiting' &&
        button('Next tag', COMMANDS.tag)}
      {state === 'draft' && button('Reset', () => store.reset())}
      {state === 'confirmed' && button('Unconfirm', () => store.edit(target))}
      {button('Undo', COMMANDS.undo, history.done.length > 0)}
      {button('Confirm', COMMANDS.confirm)}
    </footer>
  );
}

function Trouble({ store: { saver, reviewer, warning } }: { store: JobStore }): VNode {
  const unsaved =
    saver.error &&
    new Error(`${saver.error.message} Until it can be saved there, this browser keeps what you type.`);
  return <Problem error={unsaved ?? reviewer.error ?? (warning ? new Error(warning) : undefined)} />;
}

function Editor({ store, model, id }: { store: JobStore; model: ModelInfo; id: string }): VNode {
  const [, setCount] = useState(0);
  const props = { store, model, editing: useRef<Editing>({}) };
  useLayoutEffect(() => store.listen(() => setCount((count) => count + 1)), []);
  // Not after the paint: the box takes keys from the moment that it is there.
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => runCommand(event, props);
    const onLeave = (event: Event): void =>
      void (store.saver.unsaved.size > 0 && store.saver.error && event.preventDefault());
    const controller = new AbortController();
    addEventListener('keydown', onKey, controller);
    addEventListener('beforeunload', onLeave, controller);
    return () => controller.abort();
  }, []);
  const found = store.found();
  return (
    <div class="job">
      <Toolbar {...props} id={id} />
      <Trouble store={store} />
      <section class="sheet" aria-label="Translation">
        <Finder {...props} found={found} />
        <Grid {...props} found={found} />
        <Actions {...props} />
      </section>
      <Aids {...props} id={id} />
    </div>
  );
}

export function JobView({ model, id }: { model: ModelInfo; id: string }): VNode {
  const {
    value: store,
    error,
    reload,
  } = useLoaded(async (signal) => {
    const opened = await openJob(model, id);
    if (signal.aborted) opened.close();
    signal.addEventListener('abort', () => opened.close());
    return opened;
  }, []);
  if (store) return <Editor {...{ store, model, id }} />;
  return error ? <Problem error={error} onRetry={reload} /> : <p class="empty">Opening the job…</p>;
}
