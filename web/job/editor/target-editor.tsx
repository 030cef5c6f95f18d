import type { RefObject, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { flatText, isTag, type Piece } from '../../../src/server/jobs/shared/pieces.ts';
import { scriptOf } from '../../shared/language.ts';
import { chipsOf } from '../chips.tsx';
import type { JobStore } from '../store/store.ts';
import { firstWord } from '../store/wording.ts';
import { TextBox } from './text-box.ts';
import { useCompletion } from './use-completion.ts';

/** The way to the current row's box from elsewhere in the page. */
export interface Editing {
  box?: TextBox;
  /** Where the user clicked to enter the row, or `away` if the focus should stay where it is. */
  entry?: { x: number; y: number } | 'away';
}

interface Props {
  store: JobStore;
  model: { name: string };
  editing: RefObject<Editing>;
}

/** It lives for as long as its row is the current one. The store, and not the box, holds the text. */
export function TargetEditor({ store, model, editing: { current: editing } }: Props): VNode {
  const { current: at, sheet } = store;
  const [row, { target, state }] = [sheet.rows[at], sheet.shown(at)];
  const isUntouched = state !== 'draft' && state !== 'confirmed';
  const script = scriptOf(store.header.to);
  const mount = useRef<HTMLDivElement>(null);
  // Grey text follows typing at the end, until it is hidden or the caret leaves.
  const [completed, setCompleted] = useState<Piece[]>();
  const isTyping = completed === target;
  const rest = useCompletion(model, row, isTyping ? target : undefined, sheet.proposalOf(at)?.target);

  function onKey(event: KeyboardEvent, box: TextBox): boolean {
    const { key, shiftKey } = event;
    if (event.ctrlKey || event.metaKey) {
      if (key !== 'Enter' || rest.length === 0) return false;
      // The user may mean it with the grey text or without, and half a sentence must not be taught.
      event.stopPropagation();
      setCompleted(undefined);
      store.say('Not confirmed: the grey text was no part of it. Confirm again if the translation is whole.');
    } else if (event.altKey) return false;
    else if (key === 'Enter' && shiftKey) box.insert(['\n']);
    else if (shiftKey) return false;
    else if (rest.length > 0 && (key === 'Tab' || key === 'Enter')) box.insert(rest);
    else if (rest.length > 0 && key === (script.dir === 'rtl' ? 'ArrowLeft' : 'ArrowRight'))
      box.insert(firstWord(rest));
    else if (rest.length > 0 && key === 'Escape') setCompleted(undefined);
    else if (key === 'Enter') store.say('Ctrl+Enter confirms the row, and Shift+Enter breaks the line.');
    else if (key === 'ArrowUp' && box.isAtEdge('up')) store.step(-1);
    else if (key === 'ArrowDown' && box.isAtEdge('down')) store.step(1);
    else return false;
    return true;
  }
  const latest = useRef(onKey);
  latest.current = onKey;

  useLayoutEffect(() => {
    const offer = (): void => setCompleted(box.isAtEnd ? sheet.contentOf(at).target : undefined);
    let isEdited = false;
    const box: TextBox = new TextBox(mount.current as HTMLElement, row, target, {
      edited(pieces) {
        // A late event of an input method must not land in the next row.
        if (store.current !== at) return;
        store.edit(pieces, true);
        isEdited = true;
        offer();
      },
      moved: () => isEdited && offer(),
      pressed: (event) => latest.current(event, box),
    });
    const { entry } = editing;
    const { length } = flatText(target);
    const clicked = typeof entry === 'object' ? box.offsetAt(entry.x, entry.y) : undefined;
    // Typing replaces a translation that is not yet the user's, and any other key edits it.
    box.select(clicked === undefined ? [isUntouched ? 0 : length, length] : [clicked, clicked]);
    if (entry !== 'away') box.focus();
    Object.assign(editing, { box, entry: undefined });
    return () => {
      if (editing.box === box) editing.box = undefined;
      box.destroy();
    };
  }, []);
  useLayoutEffect(() => {
    const { box } = editing;
    box?.show(target, isUntouched && (box.isAllSelected || box.pieces.length === 0));
  }, [target]);

  const chips = chipsOf(row);
  const grey = rest.map((piece) => (isTag(piece) ? chips[piece].label : piece)).join('');
  return (
    <>
      <div
        ref={mount}
        role="textbox"
        aria-multiline="true"
        aria-label={`Translation of row ${at + 1}`}
        // Some browsers send what they check to a web service.
        spellcheck={false}
        data-rest={grey || undefined}
        {...script}
      />
      <span class="unseen" aria-live="polite">
        {grey}
      </span>
    </>
  );
}
