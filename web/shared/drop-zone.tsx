import type { TargetedEvent, VNode } from 'preact';
import { useState } from 'preact/hooks';

interface Props {
  title: string;
  hint: string;
  /** It takes folders too. Their files' names have the folders in them. */
  takesFolders?: boolean;
  onFiles: (files: File[]) => void;
}

const named = (file: File, path: string): File => (path ? new File([file], path) : file);
const isHidden = ({ name }: { name: string }): boolean => /\/\./.test(name);

async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [named(file, entry.fullPath.slice(1))];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  for (;;) {
    // They come a hundred at a time.
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (entries.length === 0) return files;
    for (const one of entries) if (!one.name.startsWith('.')) files.push(...(await filesIn(one)));
  }
}

/** Takes files by drop, by click and by keyboard. */
export function DropZone({ title, hint, takesFolders, onFiles }: Props): VNode {
  const [isOver, setOver] = useState(false);
  const take = (files: File[]): void => {
    const wanted = files.filter((file) => !isHidden(file));
    if (wanted.length > 0)
      onFiles(wanted.sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true })));
  };
  const choose = ({ currentTarget }: TargetedEvent<HTMLInputElement>): void => {
    take([...(currentTarget.files ?? [])].map((file) => named(file, file.webkitRelativePath)));
    // So that the same file can be chosen again.
    currentTarget.value = '';
  };
  return (
    <div
      class={isOver ? 'drop-zone over' : 'drop-zone'}
      onDragOver={() => setOver(true)}
      onDragLeave={() => setOver(false)}
      onDrop={({ dataTransfer }) => {
        setOver(false);
        const entries = [...(dataTransfer?.items ?? [])].flatMap((item) => item.webkitGetAsEntry() ?? []);
        if (takesFolders && entries.some(({ isDirectory }) => isDirectory))
          void Promise.all(entries.map(filesIn)).then((lists) => take(lists.flat()));
        else take([...(dataTransfer?.files ?? [])]);
      }}
    >
      <label>
        <strong>{title}</strong>
        <span class="hint">{hint}</span>
        <input type="file" multiple class="unseen" onChange={choose} />
      </label>
      {takesFolders && (
        <label class="button quiet">
          Choose a folder
          <input
            type="file"
            class="unseen"
            ref={(input) => void (input && (input.webkitdirectory = true))}
            onChange={choose}
          />
        </label>
      )}
    </div>
  );
}
