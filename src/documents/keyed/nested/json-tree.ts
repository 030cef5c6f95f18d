/** JSON as members that know their place in the text. Comments and trailing commas are allowed. */
import { type Node, parseTree, printParseErrorCode, visit } from 'jsonc-parser';
import { UserError } from '../../../base/errors.ts';
import { isAscii, toAscii } from '../escapes.ts';
import type { Member } from './members.ts';
import { errorAtOffset, MAX_DEPTH } from '../syntax-error.ts';

const OPTIONS = { allowTrailingComma: true };

export function parseJson(name: string, text: string): Node {
  let depth = 0;
  const enter = (offset: number): void => {
    if (++depth > MAX_DEPTH)
      throw errorAtOffset(name, text, offset, `values are nested more than ${MAX_DEPTH} deep`);
  };
  const leave = (): void => void depth--;
  const onError = (code: Parameters<typeof printParseErrorCode>[0], offset: number): never => {
    const problem = printParseErrorCode(code)
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase();
    throw errorAtOffset(name, text, offset, `broken JSON: ${problem}`);
  };
  visit(
    text,
    { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave, onError },
    OPTIONS,
  );
  const root = parseTree(text, [], OPTIONS);
  if (!root?.children) throw new UserError(`${name} holds no messages: it is neither an object nor an array`);
  return root;
}

/** The line end and indentation, or the space, before an offset. */
export function spaceBefore(text: string, offset: number): string {
  return /(?:\r?\n)?[ \t]*$/.exec(text.slice(Math.max(0, offset - 200), offset))?.[0] ?? '';
}

const isNull = ({ type }: Node): true | undefined => type === 'null' || undefined;

export function membersOf(text: string, root: Node): Member[] {
  // Some tools write nothing but ASCII.
  const escapesAll = isAscii(text) && /\\u(?!00[0-7])/.test(text);
  const write = (value: string): string =>
    escapesAll ? toAscii(JSON.stringify(value)) : JSON.stringify(value);
  const placed = ({ offset, length }: Node): { start: number; end: number; write: typeof write } => ({
    start: offset,
    end: offset + length,
    write,
  });
  const valueOf = (node: Node): Member['value'] =>
    node.type === 'string' ? { ...placed(node), text: String(node.value) } : node.children?.map(memberOf);
  function memberOf(node: Node, position: number): Member {
    const span = { start: node.offset, end: node.offset + node.length, hasCommas: true };
    if (node.type !== 'property')
      return { ...span, name: String(position), value: valueOf(node), isItem: true, isEmpty: isNull(node) };
    const [key, value] = node.children as [Node, Node];
    const separator = (): string => `,${spaceBefore(text, key.offset)}`;
    return {
      ...span,
      name: String(key.value),
      value: valueOf(value),
      isEmpty: isNull(value),
      key: { ...placed(key), separator },
    };
  }
  return root.children?.map(memberOf) ?? [];
}
