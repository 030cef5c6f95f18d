/** Trados's plugin writes each tag as a word between spaces, with nothing to tell one from another of its kind. */
import { translateAll } from '../../../batch/translate-document.ts';
import { type Inline, isCode, joinText, tagCode, writeInlines } from '../../../text/frame/inline.ts';
import type { Translator } from '../../../translate/translator.ts';
import { alignedReply, type Reply, withWordLinks } from './alignment.ts';

const TAG_WORD = /(?: |(?<= )|^)(TAGPAIRSTART|TAGPAIREND|PLACEHOLDER)(?: |$)/;
const WORDS: Partial<Record<string, string>> = { open: 'TAGPAIRSTART', close: 'TAGPAIREND' };
/** What .NET takes for a part of a word. */
const ENDS_IN_WORD = /[\p{L}\p{Mn}\p{Nd}\p{Pc}]$/u;
const STARTS_WITH_WORD = /^[\p{L}\p{Mn}\p{Nd}\p{Pc}]/u;

function readTags(input: string): Inline[] {
  const open: number[] = [];
  return joinText(
    input.split(TAG_WORD).map((part, at) => {
      if (at % 2 === 0) return part;
      if (part === 'PLACEHOLDER') return tagCode(`<x${at}/>`);
      if (part === 'TAGPAIREND') return tagCode(`</g${open.pop() ?? at}>`);
      open.push(at);
      return tagCode(`<g${at}>`);
    }),
  );
}

/** The plugin finds the words by their boundaries, and takes a space on the inner side of a pair as theirs. */
function writeTags(inlines: Inline[]): string {
  const parts = inlines.map((inline) => (isCode(inline) ? (WORDS[inline.role] ?? 'PLACEHOLDER') : inline));
  const touches = (part: string, at: number): boolean =>
    at > 0 && STARTS_WITH_WORD.test(part) && ENDS_IN_WORD.test(parts[at - 1].slice(-2));
  return parts.map((part, at) => (touches(part, at) ? ` ${part}` : part)).join('');
}

const textsOf = (inlines: Inline[]): string[] => inlines.flatMap((inline) => (isCode(inline) ? [] : inline));

/** For each tag in its order, how many stretches of text come before it. */
function placesOf(inlines: Inline[]): Map<string, number> {
  const places = new Map<string, number>();
  let texts = 0;
  for (const inline of inlines) {
    if (isCode(inline)) places.set(inline.markup, texts);
    else texts++;
  }
  return places;
}

/** Whether the plugin, which hands out starts and placeholders in the source's order, would get each right. */
function keepsOrder(source: Inline[], target: Inline[]): boolean {
  const order = (inlines: Inline[], role: string): string =>
    writeInlines(inlines.filter((inline) => isCode(inline) && inline.role === role));
  return ['open', 'unknown'].every((role) => order(source, role) === order(target, role));
}

/** Each stretch of text is one piece, so that the plugin's own placing of tags gives ours. */
function withTagLinks(source: Inline[], target: Inline[]): Reply {
  const [from, to] = [textsOf(source), textsOf(target)];
  const links = Array.from({ length: from.length + 1 }, (): number[] => []);
  const moved = placesOf(target);
  for (const [tag, place] of placesOf(source)) links[place].push(moved.get(tag) ?? to.length);
  return alignedReply(to.join(''), from, to, links);
}

export function translateSegment(translator: Translator, input: string): Reply {
  const source = readTags(input);
  if (!source.some(isCode)) return withWordLinks(translator.explain(input, { check: false }));
  const target = joinText(translateAll([{ source, syntax: {} }], translator)[0].inlines);
  return keepsOrder(source, target) ? { translation: writeTags(target) } : withTagLinks(source, target);
}
