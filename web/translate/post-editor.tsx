import type { TargetedKeyboardEvent, VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { ModelInfo } from '../../src/server/api.ts';
import { call } from '../shared/client.ts';
import { TYPING_PAUSE, useLoaded } from '../shared/hooks.ts';
import { scriptOf } from '../shared/language.ts';
import { Problem } from '../shared/parts.tsx';
import { LayeredText } from './layered-text.tsx';

interface Props {
  model: ModelInfo;
  source: string;
  /** The translation as it is shown, which an empty draft stands for. */
  proposal: string;
  draft: string;
  busy: boolean;
  onDraft: (draft: string) => void;
  onAccept: (target: string) => void;
}

/** Keeps the last typed letter from joining the completion, as it cannot in the text area above it. */
const NON_JOINER = '\u200c';

/** Up to the end of the first word, also in scripts without spaces. */
function firstWord(text: string): string {
  for (const { segment, index } of new Intl.Segmenter('en', { granularity: 'word' }).segment(text)) {
    if (segment.trim()) return text.slice(0, index) + segment;
  }
  return text;
}

export function PostEditor({ model, source, proposal, draft, busy, onDraft, onAccept }: Props): VNode {
  const [dismissed, setDismissed] = useState<string>();
  const entry = useRef<HTMLDivElement>(null);
  const followsProposal = proposal.startsWith(draft);
  const { value, error } = useLoaded(
    async (signal) => {
      if (followsProposal) return undefined;
      return {
        source,
        ...(await call('complete', { model, signal, body: { line: source, prefix: draft } })),
      };
    },
    [model, source, draft, followsProposal],
    TYPING_PAUSE,
  );
  // The last completion stays for as long as the typing agrees with it.
  const completed = followsProposal ? proposal : value?.source === source ? value.text : '';
  const rest =
    completed.startsWith(draft) && dismissed !== `${source}\n${draft}` ? completed.slice(draft.length) : '';
  const script = scriptOf(model.summary.to);
  // The user may mean it with or without the completion, and half a sentence must not be taught.
  const isUndecided = draft !== '' && rest.trim() !== '';
  const settle = (text: string): void => {
    onDraft(text);
    setDismissed(`${source}\n${text}`);
    entry.current?.querySelector('textarea')?.focus();
  };
  const takeRest = (): void => settle(draft + rest);
  const accept = (): void => {
    if (!busy) onAccept(draft.trim() || proposal);
  };

  function onKeyDown(event: TargetedKeyboardEvent<HTMLTextAreaElement>): void {
    if (event.isComposing || event.shiftKey) return;
    const canTake = rest !== '' && event.currentTarget.selectionStart === draft.length;
    if (event.key === 'Enter') (isUndecided ? takeRest : accept)();
    else if (event.key === 'Escape') settle(draft);
    else if (canTake && event.key === 'Tab') takeRest();
    else if (canTake && event.key === (script.dir === 'rtl' ? 'ArrowLeft' : 'ArrowRight'))
      onDraft(draft + firstWord(rest));
    else return;
    event.preventDefault();
  }

  return (
    <div class="post-editor">
      <div class="entry" ref={entry}>
        <LayeredText
          script={script}
          aria-label="Post-edit"
          aria-describedby="post-edit-keys"
          spellcheck={false}
          value={draft}
          onInput={(event) => onDraft(event.currentTarget.value.replaceAll('\n', ' '))}
          onKeyDown={onKeyDown}
        >
          {draft + NON_JOINER}
          <span class="completion">{rest}</span>
        </LayeredText>
        {draft === '' && <button onClick={takeRest}>Edit</button>}
        {isUndecided && <button onClick={() => settle(draft)}>Hide the rest</button>}
        <button class="primary" onClick={isUndecided ? takeRest : accept}>
          {isUndecided ? 'Take the rest' : 'Accept and teach'}
        </button>
      </div>
      <p class="hint keys" id="post-edit-keys">
        <span>Post-edit: type, and the rest follows.</span>
        <span>
          <kbd>{script.dir === 'rtl' ? '←' : '→'}</kbd> next word
        </span>
        <span>
          <kbd>Tab</kbd> all of it
        </span>
        <span>
          <kbd>Esc</kbd> none
        </span>
        <span>
          <kbd>Enter</kbd> {isUndecided ? 'take the rest' : 'accept'}
        </span>
      </p>
      <p class="unseen" aria-live="polite">
        {draft && rest}
      </p>
      <Problem error={error} />
    </div>
  );
}
