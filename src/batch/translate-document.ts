/** Documents, translated with one translator or on all threads. */
import { FlagSummary } from '../check/summary.ts';
import {
  type Document,
  type DocumentOptions,
  needsTranslation,
  type Segment,
  type SegmentTranslation,
} from '../documents/document.ts';
import { type DocumentFormat, extractDocument } from '../documents/index.ts';
import { type RunOptions, stageProgress } from '../jobs/stages.ts';
import type { Manifest } from '../model/manifest.ts';
import { isCode, type LineTranslator, writeInlines } from '../text/frame/inline.ts';
import { translateMessage } from '../translate/markup/message.ts';
import type { Translator } from '../translate/translator.ts';
import type { FlagListener } from './translate-stream.ts';
import {
  BATCH_SIZE,
  inBatches,
  onThreads,
  type Request,
  type ThreadOptions,
  translatorFor,
} from './threads.ts';

/** All of a segment that its translation depends on. */
type Message = Pick<Segment, 'source' | 'syntax'>;

/** One that cannot check gives no flags. */
type DocumentTranslator = LineTranslator & Partial<Pick<Translator, 'check' | 'languageWarning'>>;

/** Who hears of the flags: `note` in a few lines, and `onFlags` all of them. */
type Audience = Pick<DocumentOptions, 'name' | 'note'> & FlagListener;

const textOf = ({ source }: Message): string =>
  source.map((inline) => (isCode(inline) ? ' ' : inline)).join('');

/** The distinct messages that a document needs translated, and the way to merge their translations. */
function plan(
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
    const message = { source: segment.source, syntax: segment.syntax };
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
    onFlags?.(flags);
    return document.merge(translations);
  };
  return { messages, merge };
}

export function translateAll(messages: Message[], translator: DocumentTranslator): SegmentTranslation[] {
  // A segment is checked once, when its lines have been put together.
  const unchecked: LineTranslator = {
    explain: (line, options) => translator.explain(line, { ...options, check: false }),
  };
  return messages.map(({ source, syntax }) => {
    const { inlines, confidence } = translateMessage(source, unchecked, syntax);
    const copied = confidence === undefined;
    return {
      inlines,
      confidence,
      copied,
      flags: copied ? [] : translator.check?.(source, inlines, { byModel: true, syntax }),
    };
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

export async function translateMessages(request: Request<Message, unknown>): Promise<SegmentTranslation[]> {
  return translateAll(request.items, await translatorFor(request));
}

/** The same on all threads, with the model in `folder`. Progress is counted in distinct segments. */
export async function translateOnThreads(
  folder: string,
  manifest: Manifest,
  document: Document,
  { onProgress, name, note, onFlags, ...options }: ThreadOptions & Audience & Pick<RunOptions, 'onProgress'>,
): Promise<Uint8Array> {
  const { messages, merge } = plan(document, { name, note, onFlags });
  const batches = inBatches([messages], BATCH_SIZE, ({ source }) => writeInlines(source).length);
  const work = { module: import.meta.url, action: translateMessages, textOf, note };
  const done: SegmentTranslation[] = [];
  const began = performance.now();
  const report = (finished: boolean): void =>
    onProgress?.(
      stageProgress('Translating', began, { done: done.length, total: messages.length, reused: 0, finished }),
    );
  for await (const translations of onThreads({ folder, manifest }, batches, work, options)) {
    done.push(...translations);
    report(false);
  }
  report(true);
  return merge(done);
}
