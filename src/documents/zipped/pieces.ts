/** What a paragraph of any office format is read as: styled text, with items among it. */
import type { Code } from '../../text/frame/inline.ts';
import type { Span } from '../text-format.ts';

/** A text has a language, a font and a size for each of these. */
export type Script = 'western' | 'asian' | 'complex';
export type Labels = Partial<Record<Script, string>>;

export interface Style {
  /** Equal for styles that look alike, and the shorter the plainer. */
  key: string;
  position?: 'sup' | 'sub';
  /** The languages that it names itself, and the named styles that it rests on, the nearest first. */
  labels?: Labels;
  names?: string[];
  /** The XML for text in this style. */
  write(text: string): string;
}

export interface StyledText {
  text: string;
  style: Style;
}

/** A stretch of the member that is copied, between what a run needs round it. */
export interface Copied extends Span {
  before?: string;
  after?: string;
}

/** What becomes one code. */
export interface Item extends Pick<Code, 'role' | 'name'> {
  /** What the code is called. */
  label: string;
  /** It starts or ends an element, so it must nest with its like. */
  isTag?: boolean;
  fragments: (StyledText | Copied)[];
}

export type Piece = StyledText | Item;

export const isText = (piece: Piece | Copied | undefined): piece is StyledText => !!piece && 'text' in piece;

export function item(
  role: Item['role'],
  label: string,
  { start, end, before, after }: Copied,
  name?: string,
): Item {
  return { role, label, name, fragments: [{ start, end, before, after }] };
}

export function joinItems(role: Item['role'], label: string, pieces: Piece[], name?: string): Item {
  return {
    role,
    label,
    name,
    fragments: pieces.flatMap((piece) => (isText(piece) ? piece : piece.fragments)),
  };
}

/** The start or the end of an element that holds words of the paragraph. */
export function tagItem(role: 'open' | 'close', label: string, span: Span, name: string): Item {
  return { ...item(role, label, span, name), isTag: true };
}

export const isItem = (piece: Piece): piece is Item => !isText(piece);
