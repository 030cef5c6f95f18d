import type { VNode } from 'preact';
import { TextField } from '../shared/parts.tsx';

export function EncodingField(props: { value: string; onValue: (value: string) => void }): VNode {
  return (
    <details>
      <summary>The file is not in Unicode</summary>
      <TextField label="Encoding" placeholder="windows-1252, shift_jis, …" {...props} />
    </details>
  );
}
