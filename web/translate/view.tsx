import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Phrase } from '../../src/translate/output/translation.ts';
import type { ViewProps } from '../shared/client.ts';
import { Problem } from '../shared/parts.tsx';
import { Why } from '../why/why.tsx';
import { ChoicesMenu } from './choices-menu.tsx';
import { PostEditor } from './post-editor.tsx';
import { allPhrases } from './runs.ts';
import { SourcePane } from './source-pane.tsx';
import { TargetPane } from './target-pane.tsx';
import { useEdits } from './use-edits.ts';
import { type Segment, TEXT, useSegments } from './use-segments.ts';
import { useTeaching } from './use-teaching.tsx';

const hasWords = ({ translation }: Segment): boolean => translation.source.trim() !== '';

export function TranslateView({ server, model, onChange }: ViewProps): VNode {
  const [text, setText] = useState('');
  const [format, setFormat] = useState(TEXT);
  const [line, setLine] = useState(0);
  const [pointed, setPointed] = useState<Phrase>();
  const [selected, setSelected] = useState<Phrase>();
  const [menu, setMenu] = useState<{ phrase: Phrase; anchor: HTMLElement }>();
  const { segments, busy, error, reload } = useSegments(model, text, format);
  const edits = useEdits(model);
  const teaching = useTeaching(model, onChange);

  // On an empty line, the one before it stays current.
  const current = segments.slice(0, line + 1).findLast(hasWords) ?? segments.find(hasWords);
  const lit = menu?.phrase ?? pointed;
  const litLine = segments.findIndex(
    ({ translation }) => lit && allPhrases(translation.phrases).includes(lit),
  );
  const litTranslation = segments[litLine]?.translation;

  function accept(segment: Segment, target: string): void {
    teaching.teach({ source: segment.translation.source, target }, () => {
      edits.forget(segment.translation);
      const next = segments.findIndex(
        (one, at) => at > Math.max(line, segments.indexOf(segment)) && hasWords(one),
      );
      if (next >= 0) setLine(next);
    });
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
          {...{ segments, edits, current, busy, lit }}
          failed={error !== undefined}
          onLine={setLine}
          onPoint={setPointed}
          onOpen={(phrase, anchor) => {
            setSelected(phrase);
            setMenu({ phrase, anchor: anchor as HTMLElement });
          }}
        />
        {current && (
          <PostEditor
            model={model}
            source={current.translation.source}
            proposal={edits.shown(current.translation)}
            draft={edits.draft(current.translation)}
            busy={teaching.busy}
            onDraft={(draft) => edits.setDraft(current.translation, draft)}
            onAccept={(target) => accept(current, target)}
          />
        )}
      </div>
      {menu && litTranslation && (
        <ChoicesMenu
          key={menu}
          {...menu}
          model={model}
          translation={litTranslation}
          onPick={(choice) => edits.pick(litTranslation, menu.phrase, choice)}
          onClose={() => setMenu(undefined)}
        />
      )}
      <Problem error={error} onRetry={reload} />
      {teaching.notice}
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
