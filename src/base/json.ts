import { parse, printParseErrorCode, visit } from 'jsonc-parser';
import { UserError } from './errors.ts';

const AS_TYPED = { allowTrailingComma: true };

/**
 * For files that people edit, so comments and trailing commas are allowed. A repeated key is refused:
 * keeping only the last would hide a slip.
 */
export function parseJson(text: string, name: string): unknown {
  const refuse = (line: number, reason: string): never => {
    throw new UserError(`${name}, line ${line + 1}: ${reason}`);
  };
  const openObjects: Set<string>[] = [];
  visit(
    text,
    {
      onObjectBegin: () => void openObjects.push(new Set()),
      onObjectEnd: () => void openObjects.pop(),
      onObjectProperty(key, _offset, _length, line) {
        const keys = openObjects[openObjects.length - 1];
        if (keys.has(key)) refuse(line, `"${key}" is given twice`);
        keys.add(key);
      },
      onError(code, offset, length, line) {
        const reason = printParseErrorCode(code).replace(/\B[A-Z]/g, ' $&');
        const found = length ? JSON.stringify(text.slice(offset, offset + Math.min(length, 30))) : 'the end';
        refuse(line, `not valid JSON: ${reason.toLowerCase()} at ${found}`);
      },
    },
    AS_TYPED,
  );
  return parse(text, [], AS_TYPED);
}
