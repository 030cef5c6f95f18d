import type { VNode } from 'preact';
import type { Match } from '../../../src/memory/near/matches.ts';
import { oneLine } from '../../../src/base/lines.ts';
import { wording } from '../../../src/server/jobs/shared/pieces.ts';
import { scriptOf } from '../../shared/language.ts';
import { Card, Marked } from '../../shared/parts.tsx';
import type { JobProps } from '../context.ts';
import { fitToRow } from '../store/wording.ts';

const ORIGINS = { memory: 'Memory', correction: 'Confirmed', attached: 'Attached memory' };

export function Matches({ store, editing, matches }: JobProps & { matches?: Match[] }): VNode {
  const { from, to } = store.header;
  const row = store.sheet.rows[store.current];
  const line = oneLine(wording(row.source, row));
  const use = (text: string): void => {
    store.edit(fitToRow(text, row));
    editing.current.box?.focus();
  };
  return (
    <Card title="Matches" hint={matches?.length === 0 ? 'Nothing in the memory is near.' : undefined}>
      <ol class="matches">
        {matches?.map(({ source, target, similarity, origin, file, differences }, at) => (
          <li key={at}>
            <div class="row spread">
              <span class="hint">
                <strong class={similarity === 100 ? 'badge done' : 'badge match'}>{similarity}%</strong>{' '}
                <bdi>{file ?? ORIGINS[origin]}</bdi>
              </span>
              <button
                class="use"
                title={`Ctrl+${at + 1}`}
                aria-label={`Use match ${at + 1}`}
                onClick={() => use(target)}
              >
                Use
              </button>
            </div>
            <p class="hint" {...scriptOf(from)}>
              <Marked text={source} ranges={differences.stored} as="del" />
              {differences.asked.map((range) => (
                <>
                  {' '}
                  <ins>{line.slice(...range)}</ins>
                </>
              ))}
            </p>
            <p {...scriptOf(to)}>{target}</p>
          </li>
        ))}
      </ol>
    </Card>
  );
}
