import { flatText, type Piece, type Row, wording } from '../../../src/server/jobs/shared/pieces.ts';
import { call } from '../../shared/client.ts';
import { useLoaded } from '../../shared/hooks.ts';
import { restOf, restOfText } from '../store/wording.ts';

/** What may follow `typed`. The last answer stays for as long as the typing agrees with it, and nothing is asked. */
export function useCompletion(
  model: { name: string },
  row: Row,
  typed?: Piece[],
  proposed: Piece[] = [],
): Piece[] {
  const prefix = typed && wording(typed, row);
  const known = (text?: string): Piece[] | undefined =>
    typed && (restOf(proposed, typed) ?? (text === undefined ? text : restOfText(text, typed, row)));
  const { value }: { value?: string } = useLoaded(
    async (signal): Promise<string | undefined> => {
      if (prefix === undefined || known(value)?.length) return value;
      const body = { line: wording(row.source, row), prefix, best: wording(proposed, row) || undefined };
      return (await call('complete', { model, signal, body })).text;
    },
    [prefix],
  );
  const rest = known(value) ?? [];
  return flatText(rest).trim() ? rest : [];
}
