import type { TargetedMouseEvent, VNode } from 'preact';
import { percent } from '../shared/format.ts';
import type { Script } from '../shared/language.ts';
import { Flags } from '../shared/parts.tsx';
import { Pieces } from './chips.tsx';
import type { JobProps } from './context.ts';
import { TargetEditor } from './editor/target-editor.tsx';
import { LOW_CONFIDENCE } from './store/filter.ts';
import type { Shown } from './store/sheet.ts';

const STATES = {
  waiting: 'Waiting',
  machine: 'Machine',
  match: 'Match',
  draft: 'Draft',
  confirmed: 'Confirmed',
  locked: 'Locked',
};
const ORIGINS = { memory: '100%', repetition: 'repeated', file: 'in the file', finished: 'done in the file' };

function Status({ shown: { state, origin, proposal } }: { shown: Shown }): VNode {
  const confidence = state === 'machine' ? proposal?.confidence : undefined;
  return (
    <div role="cell" class="status">
      <span class={`badge ${state}`}>{STATES[state]}</span>
      {origin && <small>{ORIGINS[origin]}</small>}
      {confidence !== undefined && (
        <small class={confidence < LOW_CONFIDENCE ? 'unsure' : undefined}>{percent(confidence)} sure</small>
      )}
    </div>
  );
}

interface Props extends JobProps {
  at: number;
  /** The row before it in the list is of another file. */
  opensFile: boolean;
  scripts: [source: Script, target: Script];
  pattern?: RegExp;
}

export function JobRow({ at, opensFile, scripts, pattern, ...props }: Props): VNode {
  const { store, editing } = props;
  const [row, shown] = [store.sheet.rows[at], store.sheet.shown(at)];
  const isCurrent = at === store.current;

  function enter({ target, clientX: x, clientY: y }: TargetedMouseEvent<HTMLElement>): void {
    if (isCurrent) return;
    // Words that are being selected in the source must stay selected.
    if (getSelection()?.isCollapsed === false && (target as Element).closest('.source'))
      editing.current.entry = 'away';
    else if ((target as Element).closest('.target')) editing.current.entry = { x, y };
    store.go(at);
  }

  return (
    <>
      {opensFile && (
        <div role="row" class="file">
          <bdi role="cell">{store.header.files[row.file].name}</bdi>
        </div>
      )}
      <div role="row" class="segment" data-row={at} aria-current={isCurrent || undefined} onClick={enter}>
        <div role="rowheader" class="hint number">
          {at + 1}
        </div>
        <div role="cell" class="source">
          <div class="text" {...scripts[0]}>
            <Pieces row={row} pieces={row.source} pattern={pattern} />
          </div>
          {isCurrent && row.key && <small class="hint">{row.key}</small>}
        </div>
        <div role="cell" class="target">
          {isCurrent && !row.locked ? (
            <TargetEditor {...props} />
          ) : (
            <div
              class="text"
              {...scripts[1]}
              tabIndex={isCurrent ? 0 : undefined}
              ref={(text) => void (isCurrent && document.activeElement === document.body && text?.focus())}
            >
              <Pieces row={row} pieces={shown.target} pattern={pattern} />
            </div>
          )}
          <Flags flags={shown.flags} />
          {shown.rivals.map((rival) => (
            <div key={rival.writer} class="rival" role="note">
              <small class="hint">Typed meanwhile in another tab</small>
              <div class="text" {...scripts[1]}>
                <Pieces row={row} pieces={rival.target ?? []} />
              </div>
              <button tabIndex={isCurrent ? 0 : -1} onClick={() => store.settle(rival, true)}>
                Use it
              </button>{' '}
              <button tabIndex={isCurrent ? 0 : -1} onClick={() => store.settle(rival, false)}>
                Discard it
              </button>
            </div>
          ))}
        </div>
        <Status shown={shown} />
      </div>
    </>
  );
}
