/** ICU messages choose a text by a number or a keyword: `{n, plural, one {# file} other {# files}}`. */
import { type Location, type MessageFormatElement, parse, TYPE } from '@formatjs/icu-messageformat-parser';
import { type Inline, isCode } from './inline.ts';

/** A stretch of a message that is not to be translated. */
interface Syntax {
  start: number;
  end: number;
  role: 'wall' | 'word';
  name?: typeof CHOICE_NAME;
}

/** A quick test, so that other text is never parsed. */
const CHOICE =
  /\{\s{0,99}[^\s{},]{1,64}\s{0,9},\s{0,99}(?:plural|selectordinal|select)\s{0,9},[^{}]{1,300}\{/;
/** Quoted syntax; or what dialects of ICU allow, and the parser does not: `l'{x}`, `user.count`, `non-binary`. */
const QUOTED_OR_LAX = /''|'[{}#][^']{0,200}'|['.=-]/g;
/** A placeholder of another syntax, such as `{{name}}` or `{}`. */
const OTHER_PLACEHOLDER = /^(?:\{\{[^{}]*\}\}|\{[^{}]*\})/;
/** Of the codes that hold the keywords and braces of choices. */
export const CHOICE_NAME = 'choice';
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
export function parseMessage(message: string): MessageFormatElement[] | undefined {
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

export function offsetsOf({ location }: { location?: Location }): { start: number; end: number } {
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
        yield { start: wallStart, end: offsetsOf(branch).start + 1, role: 'wall', name: CHOICE_NAME };
        yield* syntaxIn(branch.value, inPlural || element.type === TYPE.plural);
        wallStart = offsetsOf(branch).end - 1;
      }
      yield { start: wallStart, end, role: 'wall', name: CHOICE_NAME };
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
  // The parser sees quoted syntax as an argument, so that is kept as a word.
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
      else if (!inSyntax) cut.push(markup);
      else cut.push({ role: next.role, markup, literal: true, name: next.name });
      if (end === next?.end) pending.pop();
      at = end;
    }
  }
  return cut;
}

/** Quotes the signs in the text of a translated choice that ICU would read as syntax. */
export function quoteSyntax(translation: Inline[]): Inline[] {
  /** For each brace that is open, whether it lies in a plural. */
  const open: boolean[] = [];
  return translation.map((inline) => {
    if (!isCode(inline))
      return open.length > 0 ? inline.replace(open.at(-1) ? /[{}#]+/g : /[{}]+/g, "'$&'") : inline;
    if (inline.name !== CHOICE_NAME) return inline;
    for (const [brace, type] of inline.markup.matchAll(/\{(?:[^{},]*,\s*(plural|selectordinal))?|\}/g)) {
      if (brace === '}') open.pop();
      else open.push(Boolean(type) || open.at(-1) === true);
    }
    return inline;
  });
}
