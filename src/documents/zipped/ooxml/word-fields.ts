/** Word writes a field as a row of runs: `begin`, its instruction, `separate`, the text that it shows, and `end`. */
import type { Span } from '../../text-format.ts';
import { findCrossing } from '../code-order.ts';
import { isItem, type Item, item, joinItems, type Piece } from '../pieces.ts';

interface FieldPart extends Item {
  kind: string;
  instruction: string;
}

const BIBLIOGRAPHY = /^\s*(?:BIBLIOGRAPHY|ADDIN .*(?:BIBL|REFLIST))/i;
/** So many characters tell the kind of a field. */
const INSTRUCTION_HEAD = 80;

/** Such a field shows words of the document. Any other shows a value, such as a page number or a citation. */
export const showsProse = (instruction: string): boolean =>
  /^\s*(?:HYPERLINK|REF|TOC|STYLEREF|TITLE|SUBJECT|FORMTEXT)\b/i.test(instruction);

/** It stays a wall if the rest of its field is in another paragraph, as that of a table of contents is. */
export function fieldPart(kind: string, copied: Span, instruction = ''): FieldPart {
  return { ...item('wall', 'field', copied), kind, instruction };
}

const isFieldPart = (piece: Piece): piece is FieldPart => 'kind' in piece;

function joinField(field: Piece[]): Piece[] {
  const instruction = field.map((piece) => (isFieldPart(piece) ? piece.instruction : '')).join('');
  const shown = field.findIndex((piece) => isFieldPart(piece) && piece.kind === 'separate') + 1;
  // A tracked change may hold only a part of the field.
  if ([field, field.slice(0, shown)].some((pieces) => findCrossing(pieces.filter(isItem)))) return field;
  // An entry for an index shows nothing.
  if (shown === 0)
    return [joinItems(/^\s*(?:XE|TC|TA)\b/i.test(instruction) ? 'mark' : 'word', 'field', field)];
  if (!showsProse(instruction)) return [joinItems('word', 'field', field)];
  return [
    joinItems('open', 'field', field.slice(0, shown), 'field'),
    ...field.slice(shown, -1),
    joinItems('close', 'field', field.slice(-1), 'field'),
  ];
}

/** Whether they hold the words from which Word builds an index, or a table of contents or of authorities. */
export const hasIndexEntry = (pieces: Piece[]): boolean =>
  pieces.some((piece) => isItem(piece) && piece.role === 'mark' && piece.label === 'field');

/** Word allows 20. Deeper ones stay walls, which keeps the time linear. */
const MAX_DEPTH = 20;

/** Makes each whole field one code, or a pair round its prose. */
export function joinFields(pieces: Piece[]): Piece[] {
  const joined: Piece[] = [];
  const begins: number[] = [];
  for (const piece of pieces) {
    const kind = isFieldPart(piece) && piece.kind;
    if (kind === 'begin') begins.push(joined.length);
    joined.push(piece);
    const begin = kind === 'end' ? begins.pop() : undefined;
    if (begin === undefined || begins.length >= MAX_DEPTH) continue;
    for (const one of joinField(joined.splice(begin))) joined.push(one);
  }
  return joined;
}

/** Follows the fields that go on over several paragraphs. */
export class LongFields {
  /** Their instructions, the outermost first. */
  private readonly open: string[] = [];

  /** Whether the next paragraph has words in a list of works, as Word, Zotero, Mendeley and EndNote write one. */
  holdsBibliography(pieces: Piece[]): boolean {
    const { open } = this;
    let holds = false;
    for (const piece of pieces) {
      if (!isItem(piece)) holds ||= BIBLIOGRAPHY.test(open.at(-1) ?? '');
      else if (!isFieldPart(piece)) continue;
      else if (piece.kind === 'begin') open.push('');
      else if (piece.kind === 'end') open.pop();
      else if (open.length > 0) open.push(`${open.pop()}${piece.instruction}`.slice(0, INSTRUCTION_HEAD));
    }
    return holds;
  }
}
