/** ICU messages choose a text by a number or a keyword: `{n, plural, one {# file} other {# files}}`. */
import { type Location, type MessageFormatElement, parse, TYPE } from '@formatjs/icu-messageformat-parser';
import { type Inline, isCode } from '../../text/frame/inline.ts';

/** A stretch of a message that is not to be translated. */
interface Syntax {
  start: number;
  end: number;
  role: 'wall' | 'word';
}

/** A quick test, so that other text is never parsed. */
const CHOICE =
  /\{\s{0,99}[^\s{},]{1,64}\s{0,9},\s{0,99}(?:plural|selectordinal|select)\s{0,9},[^{}]{1,300}\{/;
/** Quoted syntax; or what dialects of ICU allow, and the parser does not: `l'{x}`, `user.count`, `non-binary`. */
const QUOTED_OR_LAX = /''|'[{}#][^']{0,200}'|['.=-]/g;
/** A placeholder of another syntax, such as `{{name}}` or `{}`. */
const OTHER_PLACEHOLDER = /^(?:\{\{[^{}]*\}\}|\{[^{}]*\})/;
const MAX_OTHER_PLACEHOLDERS = 100;
const PARSING = {
  captureLocation: true,
  ignoreTag: true,
  requiresOtherClause: false,
  shouldParseSkeletons: false,
};

export const hasChoice = (text: string): boolean => CHOICE.test(text);

/** Of the same length, so that offsets hold: a plain argument, or plain text where there is no room for one. */
const disguise = ({ length }: string): string =>
  length > 2 ? `{${'_'.repeat(length - 2)}}` : '_'.repeat(length);

/** Each placeholder that stops the parser is disguised in turn. Gives nothing if the message is broken. */
function parseMessage(message: string): MessageFormatElement[] | undefined {
  let text = message.replace(QUOTED_OR_LAX, disguise);
  for (let tries = 0; tries < MAX_OTHER_PLACEHOLDERS; tries++) {
    try {
      return parse(text, PARSING);
    } catch (error) {
      const brace = text.lastIndexOf('{', (error as { location?: Location }).location?.start.offset);
      const mended = text.slice(0, brace) + text.slice(brace).replace(OTHER_PLACEHOLDER, disguise);
      if (mended === text) break;
      text = mended;
    }
  }
  return undefined;
}

function offsetsOf({ location }: { location?: Location }): { start: number; end: number } {
  return { start: location?.start.offset ?? 0, end: location?.end.offset ?? 0 };
}

/** In the order of the text. */
function* syntaxIn(elements: MessageFormatElement[], inPlural = false): Generator<Syntax> {
  for (const element of elements) {
    const { start, end } = offsetsOf(element);
    if (element.type === TYPE.plural || element.type === TYPE.select) {
      const branches = Object.values(element.options).sort((a, b) => offsetsOf(a).start - offsetsOf(b).start);
      let wallStart = start;
      for (const branch of branches) {
        // A branch's braces belong to the walls on either side of it.
        yield { start: wallStart, end: offsetsOf(branch).start + 1, role: 'wall' };
        yield* syntaxIn(branch.value, inPlural || element.type === TYPE.plural);
        wallStart = offsetsOf(branch).end - 1;
      }
      yield { start: wallStart, end, role: 'wall' };
    } else if (element.type !== TYPE.literal) {
      yield { start, end, role: 'word' };
    } else if (inPlural) {
      // Some dialects give the count to a `select` inside a plural too.
      for (const { index } of element.value.matchAll(/#/g))
        yield { start: start + index, end: start + index + 1, role: 'word' };
    }
  }
}

/** The choices of a broken message are kept whole, since translating their keywords would break them further. */
function findSyntax(message: string): Syntax[] {
  const elements = parseMessage(message);
  if (elements) return [...syntaxIn(elements)];
  const start = message.search(CHOICE);
  const end = message.lastIndexOf('}') + 1;
  return [{ start, end: end > start ? end : message.length, role: 'wall' }];
}

/** Makes walls of the syntax of choices, so that each branch is translated by itself, and words of `#`. */
export function cutChoices(inlines: Inline[]): Inline[] {
  // A choice may hold codes. The parser sees each as one letter.
  const texts = inlines.map((inline) => (isCode(inline) ? '_' : inline));
  const message = texts.join('');
  if (!hasChoice(message)) return inlines;
  const pending = findSyntax(message).reverse();
  const cut: Inline[] = [];
  let at = 0;
  for (const [index, inline] of inlines.entries()) {
    const inlineEnd = at + texts[index].length;
    while (at < inlineEnd) {
      const next = pending.at(-1);
      const inSyntax = next && next.start <= at;
      const end = Math.min(inlineEnd, (inSyntax ? next.end : next?.start) ?? inlineEnd);
      const markup = message.slice(at, end);
      if (isCode(inline)) cut.push(inline);
      else cut.push(inSyntax ? { role: next.role, markup, literal: true } : markup);
      if (end === next?.end) pending.pop();
      at = end;
    }
  }
  return cut;
}
