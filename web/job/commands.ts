/** What a key does anywhere in the job editor. The keys are those of MateCat, memoQ, Trados and Phrase. */
import { slicePieces } from '../../src/server/jobs/shared/pieces.ts';
import { type Code, pairTags } from '../../src/text/frame/inline.ts';
import type { JobProps } from './context.ts';
import { nextTag } from './store/wording.ts';

export interface Command {
  /** The first is the one that is shown. Ctrl stands for ⌘ too. */
  keys: string[];
  does: string;
  run(props: JobProps): void;
  /** It also works while the user types in a field that is not the translation. */
  inFields?: true;
}

const element = (selector: string): HTMLElement | null => document.querySelector(`.job ${selector}`);
const click = (selector: string) => (): void => element(selector)?.click();

function focus(selector: string): void {
  element(selector)?.focus();
  (element(selector) as HTMLInputElement | null)?.select();
}

/** A pair goes round the selection. */
function insertTag({
  store,
  editing: {
    current: { box },
  },
}: JobProps): void {
  const row = store.sheet.rows[store.current];
  const tag = box && nextTag(row, box.pieces);
  if (!box || tag === undefined) return store.say('The translation has all its tags.');
  const selected = slicePieces(box.pieces, ...box.selection);
  const end = row.tags.indexOf(pairTags(row.tags).get(row.tags[tag]) as Code);
  const wraps = selected.length > 0 && end > tag && !box.pieces.includes(end);
  box.insert([tag, ...selected, ...(wraps ? [end] : [])]);
}

export const COMMANDS = {
  confirm: {
    keys: ['Ctrl+Enter'],
    does: 'Confirm, teach, and go to the next row to do',
    run: ({ store }) => store.confirm(),
  },
  next: { keys: ['Ctrl+ArrowDown'], does: 'Next row', run: ({ store }) => store.step(1), inFields: true },
  previous: {
    keys: ['Ctrl+ArrowUp'],
    does: 'Previous row',
    run: ({ store }) => store.step(-1),
    inFields: true,
  },
  undo: { keys: ['Ctrl+Z'], does: 'Undo typing, replacing or confirming', run: ({ store }) => store.undo() },
  redo: { keys: ['Ctrl+Y', 'Ctrl+Shift+Z'], does: 'Redo', run: ({ store }) => store.redo() },
  match1: { keys: ['Ctrl+1'], does: 'Take the first match', run: click('.matches li:nth-child(1) .use') },
  match2: { keys: ['Ctrl+2'], does: 'Take the second', run: click('.matches li:nth-child(2) .use') },
  match3: { keys: ['Ctrl+3'], does: 'Take the third', run: click('.matches li:nth-child(3) .use') },
  tag: {
    keys: ['F8', 'F9', 'Ctrl+,'],
    does: 'Put in the next missing tag, or a pair round the selection',
    run: insertTag,
  },
  source: {
    keys: ['Ctrl+I', 'Ctrl+Shift+S'],
    does: 'Copy the source to the translation',
    run: ({ store }) => store.edit(store.sheet.rows[store.current].source),
  },
  search: {
    keys: ['Ctrl+K'],
    does: 'Search the memory for the selection',
    run: click('.search-selection'),
    inFields: true,
  },
  term: { keys: ['Ctrl+E'], does: 'Add the selection as a term', run: click('.add-term'), inFields: true },
  find: { keys: ['Ctrl+F'], does: 'Find', run: () => focus('[name=find]'), inFields: true },
  replace: { keys: ['Ctrl+H'], does: 'Replace', run: click('.open-replace'), inFields: true },
  back: {
    keys: ['Escape'],
    does: 'Back to the translation',
    run: ({ editing }) => editing.current.box?.focus(),
    inFields: true,
  },
} satisfies Record<string, Command>;

/** With a keyboard of another script, a letter or digit is known by its place. */
function nameOf({ key, code, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): string {
  const own = /^[a-z]$/i.test(key)
    ? key.toUpperCase()
    : (/^(?:Key(?=\w$)|Digit)(\w)$/.exec(key === ',' ? '' : code)?.[1] ?? key);
  return `${ctrlKey || metaKey ? 'Ctrl+' : ''}${altKey ? 'Alt+' : ''}${shiftKey ? 'Shift+' : ''}${own}`;
}

export function runCommand(event: KeyboardEvent, props: JobProps): void {
  const command = Object.values<Command>(COMMANDS).find(({ keys }) => keys.includes(nameOf(event)));
  const target = event.target as Element;
  if (!command || event.isComposing || target.closest('.menu, dialog')) return;
  if (target.matches('input, select') && !command.inFields) return;
  event.preventDefault();
  // A key that is held down would confirm rows that nobody has read.
  if (!event.repeat || command !== COMMANDS.confirm) command.run(props);
}
