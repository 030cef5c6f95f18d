/** `tsuji/browser`: translates with a model that is fetched from a URL. It needs nothing of Node's. */
import { UserError } from '../base/errors.ts';
import type { Term } from '../check/terms/term.ts';
import {
  CorrectionHistory,
  CORRECTIONS_FILE,
  damagedLine,
  type Languages,
  parseRecord,
  showsBadBytes,
} from '../memory/corrections/history.ts';
import { type Manifest, parseManifest } from '../model/manifest.ts';
import { GLOSSARY_FILE, parseGlossary } from '../model/model-glossary.ts';
import { Translator as PortableTranslator, type TranslatorOptions } from '../translate/translator.ts';

export { UserError };
export type { Flag, FlagKind } from '../check/index.ts';
export type { Choice } from '../translate/interactive/choices.ts';
export type { Origin } from '../text/origins.ts';
export { translateMarkup } from '../translate/markup/plain.ts';
export { type AttachedMemory, attachMemory } from '../memory/attached.ts';
export type { Match, MatchOptions } from '../memory/near/matches.ts';
export type { Pair } from '../memory/memory.ts';
export type { Phrase, Reranking, TranslatedWord, Translation } from '../translate/output/translation.ts';
export type { ExplainOptions, LineOptions } from '../translate/translator.ts';
export type { Manifest, TranslatorOptions };

const refusal = (url: URL, { status }: Response): UserError =>
  new UserError(`cannot fetch ${url.href}: the server answers ${status}`);

async function download(url: URL, cache: RequestCache): Promise<Response> {
  const response = await fetch(url, { cache }).catch((cause: unknown) => {
    throw new UserError(`cannot fetch ${url.href}`, { cause });
  });
  if (!response.ok) throw refusal(url, response);
  return response;
}

async function checksum(buffer: ArrayBuffer): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', buffer));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

async function fetchPart(folder: URL, { name, sha256 }: Manifest['files'][string]): Promise<ArrayBuffer> {
  const buffer = await (await download(new URL(name, folder), 'default')).arrayBuffer();
  if ((await checksum(buffer)) !== sha256)
    throw new UserError(`the model ${folder.href} is damaged: ${name} does not match its checksum`);
  return buffer;
}

/** Most models lack such a file. Hosts say so with 404, with 403, with their home page, or without their CORS headers. */
async function fetchIfThere(url: URL): Promise<Response | undefined> {
  const response = await fetch(url, { cache: 'no-cache' }).catch(() => undefined);
  if (response && response.status >= 500) throw refusal(url, response);
  return response?.ok && !response.headers.get('content-type')?.startsWith('text/html')
    ? response
    : undefined;
}

async function fetchGlossary(folder: URL): Promise<Term[]> {
  const url = new URL(GLOSSARY_FILE, folder);
  const response = await fetchIfThere(url);
  return response ? parseGlossary(await response.text(), url.href) : [];
}

async function fetchCorrections(
  folder: URL,
  languages: Languages,
): Promise<Partial<ReturnType<CorrectionHistory['holding']>>> {
  const url = new URL(CORRECTIONS_FILE, folder);
  const response = await fetchIfThere(url);
  if (!response) return {};
  const history = new CorrectionHistory();
  (await response.text()).split(/\r\n?|\n/).forEach((text, at) => {
    const line = text.trim();
    if (history.readLine(line, showsBadBytes(line) ? undefined : parseRecord(line)))
      console.warn(damagedLine(url.href, at + 1));
  });
  return history.holding(languages);
}

export class Translator extends PortableTranslator {
  /** Fetches the model folder that `train` wrote. A relative URL starts from the page or worker. */
  static async load(url: string | URL, options?: TranslatorOptions): Promise<Translator> {
    if (!crypto.subtle) throw new UserError('a browser checks a model only on HTTPS or on localhost');
    const folder = new URL(url, globalThis.location?.href);
    folder.pathname = folder.pathname.replace(/\/?$/, '/');
    // The parts are named after their contents, so only the manifest and what was taught can be stale in a cache.
    const manifestUrl = new URL('manifest.json', folder);
    const manifest = parseManifest(await (await download(manifestUrl, 'no-cache')).text(), manifestUrl.href);
    const [glossary, taught, ...parts] = await Promise.all([
      fetchGlossary(folder),
      fetchCorrections(folder, manifest),
      ...Object.entries(manifest.files).map(
        async ([part, file]) => [part, await fetchPart(folder, file)] as const,
      ),
    ]);
    return this.fromModel({ manifest, buffers: Object.fromEntries(parts), glossary, ...taught }, options);
  }
}
