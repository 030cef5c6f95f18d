import type { VNode } from 'preact';
import { isTag, type Piece, type Row, tagLabels } from '../../src/server/jobs/shared/pieces.ts';

export interface Chip {
  label: string;
  class: string;
  title: string;
}

const LONGEST_TITLE = 200;

export function chipsOf({ tags }: Row): Chip[] {
  return tagLabels(tags).map((name, at) => {
    const { role, markup, literal } = tags[at];
    const label = literal ? name : role === 'open' ? `${name}›` : role === 'close' ? `‹${name}` : `‹${name}›`;
    return { label, class: literal ? 'chip literal' : `chip ${role}`, title: markup.slice(0, LONGEST_TITLE) };
  });
}

/** Text with its tags, and with a mark wherever `pattern` matches. */
export function Pieces({ row, pieces, pattern }: { row: Row; pieces: Piece[]; pattern?: RegExp }): VNode {
  const chips = chipsOf(row);
  const cutter = pattern && new RegExp(`(${pattern.source})`, pattern.flags);
  return (
    <>
      {pieces.map((piece) => {
        if (!isTag(piece))
          return cutter
            ? piece.split(cutter).map((part, at) => (at % 2 ? <mark>{part}</mark> : part))
            : piece;
        const { label, ...attributes } = chips[piece];
        return <span {...attributes}>{label}</span>;
      })}
    </>
  );
}
