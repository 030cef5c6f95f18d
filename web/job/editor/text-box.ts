/** The box in which a translation is typed. ProseMirror keeps its tags whole, and gets along with input methods. */
import { type Node, Schema } from 'prosemirror-model';
import { EditorState, TextSelection } from 'prosemirror-state';
import { EditorView } from 'prosemirror-view';
import {
  flatText,
  isTag,
  joinPieces,
  type Piece,
  type Row,
  samePieces,
  slicePieces,
  toPieces,
} from '../../../src/server/jobs/shared/pieces.ts';
import type { Range } from '../../../src/text/tokens/token.ts';
import { type Chip, chipsOf } from '../chips.tsx';

export interface TextBoxListener {
  /** The user has changed the text, or begun to compose some. */
  edited(target: Piece[]): void;
  moved(): void;
  /** Says whether it has dealt with the key. */
  pressed(event: KeyboardEvent): boolean;
}

/** The clipboard's type for what is cut from the box, tags and all. */
const OWN_TYPE = 'application/x-tsuji-pieces';

const schemaFor = (chips: Chip[]): Schema =>
  new Schema({
    nodes: {
      doc: { content: 'inline*', code: true, whitespace: 'pre' },
      text: { group: 'inline' },
      tag: {
        group: 'inline',
        inline: true,
        atom: true,
        selectable: false,
        attrs: { at: {} },
        toDOM({ attrs: { at } }) {
          const { label, ...attributes } = chips[at as number];
          return ['span', attributes, label];
        },
      },
    },
  });

/** An offset into the pieces is a position in the document, since a tag takes one place in both. */
export class TextBox {
  private readonly view: EditorView;
  private readonly row: Row;
  private readonly schema: Schema;

  constructor(mount: HTMLElement, row: Row, target: Piece[], listener: TextBoxListener) {
    this.row = row;
    this.schema = schemaFor(chipsOf(row));
    this.view = new EditorView(
      { mount },
      {
        state: EditorState.create({ doc: this.schema.node('doc', null, this.nodesOf(target)) }),
        dispatchTransaction: (change) => {
          this.view.updateState(this.view.state.apply(change));
          if (change.docChanged) listener.edited(this.pieces);
          else listener.moved();
        },
        handleKeyDown: (_, event) => !event.isComposing && listener.pressed(event),
        handleDOMEvents: {
          // From here on the row is the user's, and no proposal may disturb the input method.
          compositionstart: () => listener.edited(this.pieces),
          compositionend: () => void setTimeout(() => listener.moved()),
          copy: (_, event) => this.copy(event),
          cut: (_, event) => this.copy(event) && (this.insert([]), true),
          paste: (_, event) => this.paste(event),
          drop: (_, event) => (event.preventDefault(), true),
        },
      },
    );
  }

  get pieces(): Piece[] {
    return joinPieces(this.view.state.doc.children.map(({ text, attrs }) => text ?? (attrs.at as number)));
  }

  get selection(): Range {
    const { from, to } = this.view.state.selection;
    return [from, to];
  }

  get isAtEnd(): boolean {
    return this.selection[0] === this.view.state.doc.content.size && !this.view.composing;
  }

  /** Whether an arrow key would leave the box. */
  isAtEdge(side: 'up' | 'down'): boolean {
    const { doc, selection } = this.view.state;
    const lineOf = (at: number): { top: number; bottom: number } => this.view.coordsAtPos(at);
    if (this.isAllSelected) return true;
    const [caret, edge] = [lineOf(selection.head), lineOf(side === 'up' ? 0 : doc.content.size)];
    return caret.top < edge.bottom - 4 && edge.top < caret.bottom - 4;
  }

  /** Shows what the user has not typed here: a proposal, an undoing or a match. */
  show(target: Piece[], selectsAll: boolean): void {
    if (samePieces(target, this.pieces)) return;
    const { state } = this.view;
    const old = state.doc.content;
    const change = state.tr.replaceWith(0, old.size, this.nodesOf(target));
    const { content } = change.doc;
    // The caret goes to the end of what has changed.
    const caret = Math.max(old.findDiffStart(content) ?? 0, old.findDiffEnd(content)?.b ?? 0);
    change.setSelection(
      TextSelection.create(
        change.doc,
        ...(selectsAll ? ([0, content.size] as const) : ([caret, caret] as const)),
      ),
    );
    this.view.updateState(state.apply(change));
  }

  select([from, to]: Range): void {
    const { state } = this.view;
    this.view.dispatch(state.tr.setSelection(TextSelection.create(state.doc, from, to)));
  }

  /** The offset that lies under a point of the window. */
  offsetAt(left: number, top: number): number | undefined {
    return this.view.posAtCoords({ left, top })?.pos;
  }

  /** In place of the selection. */
  insert(pieces: Piece[]): void {
    const [from, to] = this.selection;
    const change = this.view.state.tr.replaceWith(from, to, this.nodesOf(pieces));
    this.view.dispatch(change.setSelection(TextSelection.create(change.doc, from + flatText(pieces).length)));
    this.focus();
  }

  focus(): void {
    this.view.focus();
  }

  destroy(): void {
    this.view.destroy();
  }

  get isAllSelected(): boolean {
    const [from, to] = this.selection;
    return to > 0 && to - from === this.view.state.doc.content.size;
  }

  private nodesOf(pieces: Piece[]): Node[] {
    return pieces.map((piece) =>
      isTag(piece) ? this.schema.node('tag', { at: piece }) : this.schema.text(piece),
    );
  }

  private copy(event: ClipboardEvent): boolean {
    const { tags } = this.row;
    const pieces = slicePieces(this.pieces, ...this.selection);
    const text = pieces.map((piece) =>
      !isTag(piece) ? piece : tags[piece].literal ? tags[piece].markup : '',
    );
    event.clipboardData?.setData('text/plain', text.join(''));
    event.clipboardData?.setData(OWN_TYPE, JSON.stringify({ tags, pieces }));
    event.preventDefault();
    return true;
  }

  /** Tags are taken only from a row that has the same, and line breaks only if the source has one. */
  private paste(event: ClipboardEvent): boolean {
    const { tags, source } = this.row;
    const own = JSON.parse(event.clipboardData?.getData(OWN_TYPE) || '{}') as {
      tags?: unknown;
      pieces: Piece[];
    };
    const text = (event.clipboardData?.getData('text/plain') ?? '').replace(/\r\n?/g, '\n');
    const fitted = flatText(source).includes('\n') ? text : text.replace(/\n+$/, '').replaceAll('\n', ' ');
    this.insert(
      JSON.stringify(own.tags) === JSON.stringify(tags) ? own.pieces : toPieces([fitted], tags, this.pieces),
    );
    event.preventDefault();
    return true;
  }
}
