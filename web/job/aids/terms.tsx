import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Term } from '../../../src/check/terms/term.ts';
import type { Pair } from '../../../src/memory/memory.ts';
import { changeGlossary, termOf } from '../../shared/glossary.ts';
import { useActions } from '../../shared/hooks.ts';
import { languageName, scriptOf } from '../../shared/language.ts';
import { Card, Problem, submitting, TextField } from '../../shared/parts.tsx';
import type { JobProps } from '../context.ts';

export function Terms({
  store,
  model,
  editing,
  terms,
  selection,
}: JobProps & { terms: Term[]; selection: () => Pair }): VNode {
  const { from, to } = store.header;
  const [draft, setDraft] = useState<Pair>();
  const [openings, setOpenings] = useState(0);
  const form = useRef<HTMLFormElement>(null);
  const { run, error } = useActions();
  useLayoutEffect(() => form.current?.querySelectorAll('input')[draft?.source ? 1 : 0].focus(), [openings]);

  function close(): void {
    setDraft(undefined);
    editing.current.box?.focus();
  }
  const add = (term: Pair): void =>
    run(async () => {
      await changeGlossary(model, [termOf(term)]);
      // The reply says that the model has changed.
      store.saver.sendIn(0);
      store.say(`Added the term “${term.source}”.`);
      close();
    });

  return (
    <Card title="Terms">
      <ul class="terms">
        {terms.map(({ source, target, forbidden }, at) => (
          <li key={at}>
            <button
              disabled={forbidden}
              title="Put it in at the caret"
              onClick={() => editing.current.box?.insert([target])}
            >
              <bdi {...scriptOf(from)}>{source}</bdi> → {forbidden && 'not '}
              <bdi {...scriptOf(to)}>{target}</bdi>
            </button>
          </li>
        ))}
        <li>
          <button
            class="add-term quiet"
            title="Ctrl+E"
            onClick={() => (setDraft(selection()), setOpenings(openings + 1))}
          >
            Add a term…
          </button>
        </li>
      </ul>
      {draft && (
        <form ref={form} class="row" onSubmit={submitting(() => add(draft))}>
          <TextField
            label={`${languageName(from)} term`}
            required
            {...scriptOf(from)}
            value={draft.source}
            onValue={(source) => setDraft({ ...draft, source })}
          />
          <TextField
            label={`${languageName(to)} translation`}
            {...scriptOf(to)}
            value={draft.target}
            onValue={(target) => setDraft({ ...draft, target })}
          />
          <button class="primary">Add</button>
          <button type="button" onClick={close}>
            Cancel
          </button>
        </form>
      )}
      <Problem error={error} />
    </Card>
  );
}
