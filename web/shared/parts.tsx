import type { ComponentChildren, InputHTMLAttributes, TargetedSubmitEvent, VNode } from 'preact';
import type { Flag } from '../../src/check/index.ts';
import type { Range } from '../../src/text/tokens/token.ts';

export function Problem({ error, onRetry }: { error?: Error; onRetry?: () => void }): VNode | null {
  if (!error) return null;
  return (
    <p class="problem" role="alert">
      <span>{error.message}</span>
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

export function TextField(props: { label: string } & Binding & Extra): VNode {
  const { label, onValue, ...attributes } = props;
  return (
    <Field label={label}>
      <input type="text" {...attributes} onInput={(event) => onValue(event.currentTarget.value)} />
    </Field>
  );
}

export function Notes({ notes }: { notes: string[] }): VNode {
  return (
    <ul class="notes">
      {notes.map((note, at) => (
        <li key={at}>{note}</li>
      ))}
    </ul>
  );
}

export function Marked({ text, range }: { text: string; range?: Range }): VNode {
  if (!range) return <>{text}</>;
  return (
    <>
      {text.slice(0, range[0])}
      <mark>{text.slice(...range)}</mark>
      {text.slice(range[1])}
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
