/** Documents, translated with one translator or on all threads. */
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
import { type LineTranslator, writeInlines } from '../text/frame/inline.ts';
import { translateMessage } from '../translate/markup/message.ts';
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

/** The distinct messages that a document needs translated, and the way to merge their translations. */
function plan(document: Document): {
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
  return {
    messages,
    merge: (done) => document.merge(wanted.map((at) => (at === undefined ? at : done[at]))),
  };
}

function translateAll(messages: Message[], translator: LineTranslator): SegmentTranslation[] {
  return messages.map(({ source, syntax }) => {
    const { inlines, confidence } = translateMessage(source, translator, syntax);
    return { inlines, confidence, copied: confidence === undefined };
  });
}

/** The document with its text translated, and all else as it was. */
export async function translateDocument(
  bytes: Uint8Array,
  format: DocumentFormat,
  translator: LineTranslator,
  options: DocumentOptions,
): Promise<Uint8Array> {
  const { messages, merge } = plan(await extractDocument(bytes, format, options));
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
  { onProgress, ...options }: ThreadOptions & Pick<RunOptions, 'onProgress'>,
): Promise<Uint8Array> {
  const { messages, merge } = plan(document);
  const batches = inBatches([messages], BATCH_SIZE, ({ source }) => writeInlines(source).length);
  const work = { module: import.meta.url, action: translateMessages };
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
