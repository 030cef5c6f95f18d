import { parse, printParseErrorCode, visit } from 'jsonc-parser';
import { UserError } from './errors.ts';

const AS_TYPED = { allowTrailingComma: true };

/** The value of a file that is just as tsuji writes one, and so has no slip to look for. */
function parseUnedited(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    return JSON.stringify(value, null, 2) === text.trimEnd() ? value : undefined;
  } catch {
    return undefined;
  }
}

/**
 * For files that people edit, so comments and trailing commas are allowed. A repeated key is refused:
 * keeping only the last would hide a slip.
 */
export function parseJson(text: string, name: string): unknown {
  const unedited = parseUnedited(text);
  if (unedited !== undefined) return unedited;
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
