/** What the memory says of a whole message, before its markup, line breaks and accelerator are taken apart. */
import type { Match } from '../../memory/near/matches.ts';
import { findAccelerator } from '../../text/frame/accelerators.ts';
import { type Inline, isCode, writeInlines } from '../../text/frame/inline.ts';
import { findKey } from '../../text/frame/stored-keys.ts';
import type { Syntax } from '../../text/frame/syntax.ts';
import { sampleCounts } from '../../text/languages/plurals.ts';
import type { Range } from '../../text/tokens/token.ts';
import { UNKNOWN } from '../../text/vocabulary.ts';
import type { Engine } from '../engine.ts';
import type { Input, Source } from '../input/reader.ts';
import { holdsMarkup } from '../markup/plain.ts';
import { type Message, recallMessage } from './recall-message.ts';

export type { Message };

export interface Consultation {
  /** Its translation, if one is stored. */
  stored?: Inline[];
  /** Their differences count in the source's text, with a space for each code that takes room. */
  matches: Match[];
  /** For the search: with the corpus's way of marking keys, and the numbers that stand for plural forms. */
  syntax: Syntax;
}

function inModelsWays(
  { syntax, plural }: Pick<Message, 'syntax' | 'plural'>,
  { reader, checkContext }: Engine,
): Syntax {
  const { accelerator } = syntax;
  const counts = sampleCounts(checkContext.to);
  return {
    ...syntax,
    accelerator: accelerator && { ...accelerator, ...reader.habits.keys },
    counts,
    count: counts && plural?.count,
  };
}

export function consult(message: Message, engine: Engine): Consultation {
  const { source } = message;
  const { memories, checkContext, skipSame } = engine;
  const text = source
    .map((inline) => (!isCode(inline) ? inline : /word|wall/.test(inline.role) ? ' ' : ''))
    .join('');
  const most = source.some(isCode) ? 99 : 100;
  return {
    stored: recallMessage(message, memories.exact, checkContext)?.inlines,
    // They take most of the time, and a caller may have them already.
    get matches() {
      return memories.near
        .find(text, { skipSame })
        .map((match) => ({ ...match, similarity: Math.min(most, match.similarity) }));
    },
    syntax: inModelsWays(message, engine),
  };
}

/**
 * For a line of plain text that may be a message with markup or an accelerator. It has an accelerator only if the
 * corpus has them. A caller who names what to keep has dealt with all that.
 */
export function syntaxOfLine(
  line: Source,
  { keep }: { keep: readonly Range[] },
  engine: Engine,
): Syntax | undefined {
  if (typeof line !== 'string' || keep.length > 0) return undefined;
  const hasKey = !!findKey(line);
  if (!hasKey && !holdsMarkup(line)) return undefined;
  const { habits, text } = engine.reader;
  const isWord = (word: string): boolean => text.vocabulary.id(word) !== UNKNOWN;
  const accelerator = hasKey && habits.keys ? findAccelerator([line], isWord) : undefined;
  return inModelsWays({ syntax: { accelerator } }, engine);
}

/** Such a line with its stored translation. */
export function recallLine(line: string, syntax: Syntax, engine: Engine): Input | undefined {
  const found = recallMessage({ source: [line], syntax }, engine.memories.exact, engine.checkContext);
  return (
    found &&
    engine.recall.impose(engine.reader.read(line), { ...found, text: writeInlines(found.inlines).trim() })
  );
}
