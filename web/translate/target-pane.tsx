import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Phrase } from '../../src/translate/output/translation.ts';
import { useActions } from '../shared/hooks.ts';
import { moveFocus } from '../shared/keys.ts';
import { languageName, scriptOf } from '../shared/language.ts';
import { Flags, Problem } from '../shared/parts.tsx';
import type { Pointing } from '../shared/pointing.ts';
import { TargetLine } from './target-line.tsx';
import { useReveal } from './use-reveal.ts';
import type { Segment } from './use-segments.ts';

interface Props extends Pointing {
  language: string;
  segments: Segment[];
  current?: Segment;
  busy: boolean;
  /** What is shown answers an earlier text. */
  failed: boolean;
  onLine: (line: number) => void;
  onOpen: (phrase: Phrase, element: Element) => void;
}

export function TargetPane({ language, segments, current, busy, failed, onLine, ...rest }: Props): VNode {
  const { run, error } = useActions();
  const [copied, setCopied] = useState<string>();
  const pane = useReveal('.current', [current && segments.indexOf(current)]);
  const script = scriptOf(language);
  const text = segments.map(({ translation }) => translation.text).join('\n');
  const copy = (): void => run(() => navigator.clipboard.writeText(text).then(() => setCopied(text)));
  return (
    <div ref={pane} class="pane target">
      <header>
        <h2>{languageName(language)}</h2>
        <p class="legend" aria-hidden="true">
          <span class="unsure">unsure</span>
          <span class="unknown">unknown</span>
          <span data-origin="glossary">yours</span>
        </p>
        {isSecureContext && (
          <button disabled={!text || busy || failed} onClick={copy}>
            {copied === text ? 'Copied' : 'Copy'}
          </button>
        )}
      </header>
      <Problem error={error} />
      <div
        class={failed ? 'lines failed' : 'lines'}
        role="group"
        aria-label="Translation"
        aria-busy={busy}
        onKeyDown={(event) => moveFocus(event, '.phrase')}
      >
        {segments.map((segment, line) => (
          <p
            key={line}
            {...script}
            class={segment === current && segments.length > 1 ? 'current' : undefined}
            onClick={() => onLine(line)}
            onFocusIn={() => onLine(line)}
          >
            <TargetLine translation={segment.translation} isCurrent={segment === current} {...rest} />
            <Flags flags={segment.translation.flags} />
          </p>
        ))}
        {segments.length === 0 && <p class="placeholder">The translation appears as you type</p>}
      </div>
    </div>
  );
}
