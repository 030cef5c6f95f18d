import type { VNode } from 'preact';
import { useState } from 'preact/hooks';

interface Props {
  title: string;
  hint: string;
  onFiles: (files: File[]) => void;
}

/** Takes files by drop, by click and by keyboard. */
export function DropZone({ title, hint, onFiles }: Props): VNode {
  const [isOver, setOver] = useState(false);
  const take = (files?: FileList | null): void => {
    if (files?.length) onFiles([...files]);
  };
  return (
    <label
      class={isOver ? 'drop-zone over' : 'drop-zone'}
      onDragOver={() => setOver(true)}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        setOver(false);
        take(event.dataTransfer?.files);
      }}
    >
      <strong>{title}</strong>
      <span class="hint">{hint}</span>
      <input
        type="file"
        multiple
        class="unseen"
        onChange={({ currentTarget }) => {
          take(currentTarget.files);
          // So that the same file can be chosen again.
          currentTarget.value = '';
        }}
      />
    </label>
  );
}
