import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { call, checkUpload, type ViewProps } from '../shared/client.ts';
import { DropZone } from '../shared/drop-zone.tsx';
import { useActions } from '../shared/hooks.ts';
import { languagePair } from '../shared/language.ts';
import { Notes, Problem } from '../shared/parts.tsx';
import { EncodingField } from './encoding.tsx';

interface Outcome {
  result?: { name: string; url: string; notes: string[] };
  error?: Error;
}

function urlOf(base64: string): string {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at));
  // With no type of its own, a translated page could be opened as one of ours.
  return URL.createObjectURL(new Blob([bytes], { type: 'application/octet-stream' }));
}

export function FilesView({ server, model }: ViewProps): VNode {
  const [jobs, setJobs] = useState<ReadonlyMap<File, Outcome>>(new Map());
  const [encoding, setEncoding] = useState('');
  const { run } = useActions();
  const report = (file: File, outcome: Outcome): void =>
    setJobs((before) => new Map(before).set(file, outcome));

  function translate(file: File): void {
    report(file, {});
    run(async () => {
      try {
        checkUpload([file], server);
        const { name, base64, notes } = await call('document', { model, body: { file, encoding } });
        report(file, { result: { name, notes, url: urlOf(base64) } });
      } catch (error) {
        report(file, { error: error as Error });
      }
    });
  }

  return (
    <div class="column">
      <h2>Translate files</h2>
      <p class="hint">
        {languagePair(model.summary)}. Tags, timings and placeholders stay where they belong.
      </p>
      <DropZone
        title="Drop files to translate, or choose them"
        hint={server.documentExtensions.map((extension) => `.${extension}`).join(' ')}
        onFiles={(files) => files.forEach(translate)}
      />
      <EncodingField value={encoding} onValue={setEncoding} />
      <ul class="jobs" aria-label="Translated files" aria-live="polite">
        {[...jobs].map(([file, { result, error }], at) => (
          <li key={at} class="card">
            <div class="row spread">
              <bdi>{file.name}</bdi>
              {!result && !error && <progress aria-label="Translating" />}
              {result && (
                <a class="button primary" href={result.url} download={result.name}>
                  Download <bdi>{result.name}</bdi>
                </a>
              )}
            </div>
            <Notes notes={result?.notes ?? []} />
            <Problem error={error} onRetry={() => translate(file)} />
          </li>
        ))}
      </ul>
    </div>
  );
}
