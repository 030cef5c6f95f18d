import type { VNode } from 'preact';
import type { Match } from '../../../src/memory/near/matches.ts';
import type { Pair } from '../../../src/memory/pairs.ts';
import { oneLine } from '../../../src/base/lines.ts';
import { wording } from '../../../src/server/jobs/shared/pieces.ts';
import { call } from '../../shared/client.ts';
import { useActions } from '../../shared/hooks.ts';
import { scriptOf } from '../../shared/language.ts';
import { Card, Marked, Problem } from '../../shared/parts.tsx';
import type { JobProps } from '../context.ts';
import { fitToRow } from '../store/wording.ts';

const ORIGINS = { memory: 'Memory', correction: 'Confirmed', attached: 'Attached memory' };

export function Matches({ store, model, editing, matches }: JobProps & { matches?: Match[] }): VNode {
  const { from, to } = store.header;
  const row = store.sheet.rows[store.current];
  const line = oneLine(wording(row.source, row));
  const use = (text: string): void => {
    store.edit(fitToRow(text, row));
    editing.current.box?.focus();
  };
  const { run, busy, error } = useActions();
  const strike = (pair: Pair): void =>
    run(async () => {
      await call('strike', { model, body: { pairs: [pair] } });
      store.saver.sendIn(0);
      store.say('Struck out, but its text stays in the model. It can be brought back under Corrections.');
    });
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
              <span>
                {origin === 'memory' && (
                  <button
                    class="quiet"
                    title="Never use this pair again"
                    onClick={({ detail }) => busy || detail > 1 || strike({ source, target })}
                  >
                    Strike out
                  </button>
                )}
                <button
                  class="use"
                  title={`Ctrl+${at + 1}`}
                  aria-label={`Use match ${at + 1}`}
                  onClick={() => use(target)}
                >
                  Use
                </button>
              </span>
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
      <Problem error={error} />
    </Card>
  );
}
