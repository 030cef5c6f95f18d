/** Quick translation of what is typed or pasted. It holds no work of the user's: to change a word is to begin a job. */
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Phrase } from '../../src/translate/output/translation.ts';
import { call, type ViewProps } from '../shared/client.ts';
import { useActions, useKept } from '../shared/hooks.ts';
import { Problem } from '../shared/parts.tsx';
import { hashOfJob } from '../shared/routing.ts';
import { Why } from '../why/why.tsx';
import { ChoicesMenu } from './choices-menu.tsx';
import { allPhrases, pickKey, runsOf, textOf } from './runs.ts';
import { SourcePane } from './source-pane.tsx';
import { TargetPane } from './target-pane.tsx';
import { type Segment, TEXT, useSegments } from './use-segments.ts';

const NAME_LENGTH = 40;

const hasWords = ({ translation }: Segment): boolean => translation.source.trim() !== '';

/** Opens the lines as a job, with a `draft` for one of them. */
async function beginJob(
  model: { name: string },
  lines: string[],
  draft?: { line: number; text: string },
): Promise<void> {
  const text = lines.join('\n');
  const name = [...text.trim().split('\n')[0]].slice(0, NAME_LENGTH).join('');
  const { id } = await call('createJob', {
    model,
    body: { 'files[]': [new File([text], 'text.txt')], name, pasted: 'true' },
  });
  if (draft) {
    const row = lines.slice(0, draft.line).filter((line) => line.trim()).length;
    const edit = {
      row,
      target: [draft.text.trim()],
      confirmed: false,
      writer: '0',
      time: Date.now(),
      seen: {},
    };
    await call('saveEdits', { model, job: id, body: { edits: [edit] } });
  }
  location.hash = hashOfJob(model, id);
}

export function TranslateView({ server, model }: ViewProps): VNode {
  const [text, setText] = useKept('source', '');
  const [format, setFormat] = useKept('format', TEXT);
  const [line, setLine] = useState(0);
  const [pointed, setPointed] = useState<Phrase>();
  const [selected, setSelected] = useState<Phrase>();
  const [menu, setMenu] = useState<{ phrase: Phrase; anchor: HTMLElement }>();
  const { segments, busy, error, reload } = useSegments(model, text, format);
  const job = useActions();

  // On an empty line, the one before it stays current.
  const current = segments.slice(0, line + 1).findLast(hasWords) ?? segments.find(hasWords);
  const lit = menu?.phrase ?? pointed;
  const litLine = segments.findIndex(
    ({ translation }) => lit && allPhrases(translation.phrases).includes(lit),
  );
  const litTranslation = segments[litLine]?.translation;
  const lines = format === TEXT ? text.split('\n') : segments.map(({ translation }) => translation.source);

  function pick(phrase: Phrase, choice: string): void {
    // The translation may still be that of an earlier text.
    if (lines[litLine] !== litTranslation.source) return;
    const picked = textOf(runsOf(litTranslation, new Map([[pickKey(litTranslation, phrase), choice]])));
    job.run(() => beginJob(model, lines, { line: litLine, text: picked }));
  }

  return (
    <>
      <div class="desk">
        <SourcePane
          language={model.summary.from}
          text={text}
          format={format}
          latticeFormats={server.latticeFormats}
          lit={lit && litTranslation && !busy ? { line: litLine, range: lit.sourceRange } : undefined}
          onText={setText}
          onFormat={setFormat}
          onLine={setLine}
        />
        <TargetPane
          language={model.summary.to}
          {...{ segments, current, busy, lit }}
          failed={error !== undefined}
          onLine={setLine}
          onPoint={setPointed}
          onOpen={(phrase, anchor) => {
            setSelected(phrase);
            setMenu({ phrase, anchor: anchor as HTMLElement });
          }}
        />
        {current && (
          <div class="invitation">
            <p class="hint">
              To correct it and teach the model, open it as a job, which is saved on this machine.
            </p>
            <button
              class="primary"
              disabled={job.busy || (format !== TEXT && (busy || !!error))}
              onClick={() => job.run(() => beginJob(model, lines))}
            >
              Edit as a job
            </button>
          </div>
        )}
      </div>
      {menu && litTranslation && (
        <ChoicesMenu
          key={menu}
          {...menu}
          model={model}
          translation={litTranslation}
          hint="Choosing one opens the text as a job."
          onPick={(choice) => pick(menu.phrase, choice)}
          onClose={() => setMenu(undefined)}
        />
      )}
      <Problem error={error} onRetry={reload} />
      <Problem error={job.error} />
      {current && (
        <Why
          model={model}
          segment={current}
          {...{ lit, selected }}
          onPoint={setPointed}
          onSelect={setSelected}
        />
      )}
    </>
  );
}
