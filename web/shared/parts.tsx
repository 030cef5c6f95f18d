import type { ComponentChildren, InputHTMLAttributes, TargetedSubmitEvent, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Flag } from '../../src/check/index.ts';
import type { Range } from '../../src/text/tokens/token.ts';
import { plainWords } from './messages.ts';

export function Problem({ error, onRetry }: { error?: Error; onRetry?: () => void }): VNode | null {
  if (!error) return null;
  return (
    <p class="problem" role="alert">
      <span>{plainWords(error.message)}</span>
      {onRetry && <button onClick={onRetry}>Try again</button>}
    </p>
  );
}

export function Card(props: {
  title: string;
  hint?: string;
  wide?: boolean;
  children: ComponentChildren;
}): VNode {
  return (
    <section class={props.wide ? 'card wide' : 'card'} aria-label={props.title}>
      <h3>{props.title}</h3>
      {props.hint && <p class="hint">{props.hint}</p>}
      {props.children}
    </section>
  );
}

export function Field({ label, children }: { label: string; children: ComponentChildren }): VNode {
  return (
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

export interface Binding {
  value: string;
  onValue: (value: string) => void;
}

type Extra = Pick<InputHTMLAttributes<HTMLInputElement>, 'required' | 'placeholder' | 'lang' | 'dir'>;

export function TextField(props: { label: string; list?: string } & Binding & Extra): VNode {
  const { label, list, onValue, ...attributes } = props;
  return (
    <Field label={label}>
      <input
        type="text"
        list={list}
        {...attributes}
        onInput={(event) => onValue(event.currentTarget.value)}
      />
    </Field>
  );
}

export function Notes({ notes }: { notes: string[] }): VNode {
  return (
    <ul class="notes">
      {notes.map((note, at) => (
        <li key={at}>{plainWords(note)}</li>
      ))}
    </ul>
  );
}

/** `ranges` are in order, and apart. */
export function Marked({
  text,
  ranges,
  as: Mark = 'mark',
}: {
  text: string;
  ranges: Range[];
  as?: 'mark' | 'del';
}): VNode {
  return (
    <>
      {ranges.map((range, at) => (
        <>
          {text.slice(ranges[at - 1]?.[1], range[0])}
          <Mark>{text.slice(...range)}</Mark>
        </>
      ))}
      {text.slice(ranges.at(-1)?.[1])}
    </>
  );
}

/** A button, and the dialog that it opens. What it holds exists only while it is open. */
export function Dialog(props: {
  title: string;
  label?: string;
  wide?: boolean;
  children: ComponentChildren;
}): VNode {
  const { title, label = title, wide, children } = props;
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button class="quiet" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {label}
      </button>
      {isOpen && (
        <dialog
          class={wide ? 'wide' : undefined}
          aria-label={title}
          ref={(dialog) => void (dialog?.open === false && queueMicrotask(() => dialog.showModal()))}
          onClose={() => setOpen(false)}
        >
          <div class="row spread">
            <h2>{title}</h2>
            <button onClick={({ currentTarget }) => currentTarget.closest('dialog')?.close()}>Close</button>
          </div>
          {children}
        </dialog>
      )}
    </>
  );
}

export function submitting(handle: (form: HTMLFormElement) => void) {
  return (event: TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    handle(event.currentTarget);
  };
}

/** What the checker found, each on a line of its own. The messages are English whatever surrounds them. */
export function Flags({ flags }: { flags: Flag[] }): VNode {
  return (
    <>
      {flags.map(({ message }, at) => (
        <small key={at} class="flag" role="note" lang="en" dir="ltr">
          {message}
        </small>
      ))}
    </>
  );
}
