import type { VNode } from 'preact';
import { type Binding, TextField } from '../shared/parts.tsx';

export function EncodingField(props: Binding): VNode {
  return (
    <details>
      <summary>The file is not in Unicode</summary>
      <TextField label="Encoding" placeholder="windows-1252, shift_jis, …" {...props} />
    </details>
  );
}
