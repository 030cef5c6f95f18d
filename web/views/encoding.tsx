import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { asksForEncoding } from '../shared/messages.ts';
import { type Binding, Problem, submitting, TextField } from '../shared/parts.tsx';

export function EncodingField(props: Binding): VNode {
  return <TextField label="Encoding" placeholder="windows-1252, shift_jis, …" {...props} />;
}

function EncodingForm({ onRetry }: { onRetry: (encoding: string) => void }): VNode {
  const [encoding, setEncoding] = useState('');
  return (
    <form class="row" onSubmit={submitting(() => onRetry(encoding.trim()))}>
      <EncodingField value={encoding} onValue={setEncoding} />
      <button class="primary">Read it again</button>
    </form>
  );
}

/** Why a file could not be read. An encoding is asked for only then, and holds for that file alone. */
export function FileProblem({
  error,
  onRetry,
}: {
  error?: Error;
  onRetry: (encoding: string) => void;
}): VNode {
  return (
    <>
      <Problem error={error} />
      {asksForEncoding(error) && <EncodingForm onRetry={onRetry} />}
    </>
  );
}
