/** A document, translated with one translator. */
import { FlagSummary } from '../check/summary.ts';
import {
  type Document,
  type DocumentOptions,
  needsTranslation,
  type Segment,
  type SegmentTranslation,
} from '../documents/document.ts';
import { type DocumentFormat, extractDocument } from '../documents/index.ts';
import { isCode, type LineTranslator, writeInlines } from '../text/frame/inline.ts';
import type { Consultation } from '../translate/candidates/consult.ts';
import { translateMessage } from '../translate/markup/message.ts';
import type { Translation } from '../translate/output/translation.ts';
import type { Translator } from '../translate/translator.ts';
import { looksForeign, putBack, setAside } from './foreign-passages.ts';
import type { FlagListener } from './translate-stream.ts';

/** All of a segment that its translation depends on. */
export type Message = Pick<Segment, 'source' | 'syntax' | 'isPlain' | 'context' | 'plural' | 'foreign'>;

/** One that cannot check gives no flags. */
type DocumentTranslator = LineTranslator &
  Partial<Pick<Translator, 'consult' | 'check' | 'survey' | 'languageWarning'>>;

/** Who hears of the flags: `note` in a few lines, and `onFlags` all of them. */
export type Audience = Pick<DocumentOptions, 'name' | 'note'> & FlagListener;

export const textOf = ({ source }: Message): string =>
  source.map((inline) => (isCode(inline) ? ' ' : inline)).join('');

/** The distinct messages that a document needs translated, and the way to merge their translations. */
export function plan(
  document: Document,
  { name, note, onFlags }: Audience,
): {
  messages: Message[];
  merge: (done: SegmentTranslation[]) => Uint8Array;
} {
  const messages: Message[] = [];
  const positions = new Map<string, number>();
  const wanted = document.segments.map((segment) => {
    if (!needsTranslation(segment)) return undefined;
    const { source, syntax, isPlain, context, plural, foreign } = segment;
    const message = { source, syntax, isPlain, context, plural, foreign };
    const key = JSON.stringify(message);
    if (!positions.has(key)) positions.set(key, messages.push(message) - 1);
    return positions.get(key);
  });
  const merge = (done: SegmentTranslation[]): Uint8Array => {
    const translations = wanted.map((at) => (at === undefined ? at : done[at]));
    const flags = document.segments.flatMap(({ line, place }, at) =>
      (translations[at]?.flags ?? []).map((flag) => ({ ...flag, line, ...(place && { place }) })),
    );
    for (const line of new FlagSummary(flags).lines(name)) note?.(line);
    const foreign = document.segments.filter((_, at) => translations[at]?.hasForeign);
    if (foreign.length > 0) {
      const first = foreign[0].place ?? `line ${foreign[0].line}`;
      note?.(
        `${name}: text that is labelled as another language stays as it is, in ${foreign.length} of its segments. The first is ${first}`,
      );
    }
    onFlags?.(flags);
    return document.merge(translations);
  };
  return { messages, merge };
}

/** Whether each of a line's sentences was recalled whole. */
const isStored = ({
  phrases = [],
  features = {},
}: Partial<Pick<Translation, 'text' | 'phrases' | 'features'>>): boolean =>
  phrases.length > 0 &&
  phrases.every(({ origin }) => origin === 'memory' || origin === 'correction') &&
  Object.values(features).every((value) => value === 0);

const MOST_RECENT = 2000;

/** The latest translations. Messages that differ only in context or plural form have the same lines. */
export class Recent {
  readonly lines: Map<string, ReturnType<LineTranslator['explain']>> = new Map();
  readonly messages: Map<string, SegmentTranslation> = new Map();
}

function remembered<T>(recent: Map<string, T>, question: unknown, make: () => T): T {
  const key = JSON.stringify(question);
  const answer = recent.get(key) ?? make();
  if (recent.size === MOST_RECENT) recent.clear();
  recent.set(key, answer);
  return answer;
}

function translateOne(
  message: Message,
  { stored, matches, syntax = message.syntax }: Partial<Consultation>,
  translator: DocumentTranslator,
  recent: Recent,
): SegmentTranslation {
  const { source, isPlain, plural, foreign } = message;
  let isAllStored = true;
  // A segment is checked once, when its lines have been put together.
  const unchecked: LineTranslator = {
    termsIn: translator.termsIn?.bind(translator),
    explain(line, options) {
      const translation = remembered(recent.lines, [line, options], () =>
        translator.explain(line, { ...options, check: false }),
      );
      isAllStored &&= isStored(translation);
      return translation;
    },
  };
  if (isPlain) {
    const { text, confidence } = unchecked.explain(writeInlines(source));
    const flags = translator.check?.(writeInlines(source), text, { byModel: true });
    return { inlines: [text], confidence, stored: isAllStored, matches, flags };
  }
  const hasForeign = !stored && !!foreign && looksForeign(foreign, translator);
  const asked = hasForeign ? setAside(source, foreign) : source;
  const { inlines, confidence } = stored
    ? { inlines: stored, confidence: 1 }
    : translateMessage(asked, unchecked, syntax);
  const copied = confidence === undefined;
  return {
    inlines: hasForeign ? putBack(inlines) : inlines,
    ...(hasForeign && { hasForeign }),
    confidence,
    copied,
    stored: !copied && isAllStored,
    matches,
    flags: copied ? [] : translator.check?.(asked, inlines, { byModel: true, syntax, plural }),
  };
}

export function translateAll(
  messages: Message[],
  translator: DocumentTranslator,
  recent: Recent = new Recent(),
): SegmentTranslation[] {
  return messages.map((message) => {
    const consulted: Partial<Consultation> = translator.consult?.(message) ?? {};
    const translate = (): SegmentTranslation => translateOne(message, consulted, translator, recent);
    // A context only chooses among stored translations.
    if (message.context === undefined) return translate();
    return remembered(recent.messages, [{ ...message, context: undefined }, consulted.stored], translate);
  });
}

/** The document with its text translated, and all else as it was. */
export async function translateDocument(
  bytes: Uint8Array,
  format: DocumentFormat,
  translator: DocumentTranslator,
  options: DocumentOptions & FlagListener,
): Promise<Uint8Array> {
  const { messages, merge } = plan(await extractDocument(bytes, format, options), options);
  const warning = translator.languageWarning?.(messages.map(textOf));
  if (warning) options.note?.(warning);
  return merge(translateAll(messages, translator));
}
