/** What the inline elements of XLIFF 1.2 and 2, and of TMX, mean to a translation. */
import type { Inline } from '../../text/frame/inline.ts';
import { isDeleted } from '../xml/inline-text.ts';
import { isElement, textOf, type XmlElement, type XmlNode } from '../xml/tree.ts';
import { inlinesOf, type Reading } from '../xml/elements.ts';
import { cutPhraseTags, isInPhrase } from './phrase.ts';

function read(element: XmlElement): Reading {
  const {
    id,
    rid,
    i,
    startRef,
    pos,
    mtype,
    translate,
    canReorder = 'yes',
    ctype,
    type,
    subType,
  } = element.attributes;
  const fixed = canReorder !== 'yes';
  if (isDeleted(element)) return { role: 'mark' };
  if (mtype === 'protected' || translate === 'no') return { role: 'word' };
  switch (element.name) {
    case 'g':
    case 'pc':
    case 'mrk':
    case 'hi':
      return { role: 'pair', fixed };
    case 'bpt':
    case 'bx':
    case 'sc':
    case 'sm':
      return { role: 'open', name: rid ?? i ?? id, fixed };
    case 'ept':
    case 'ex':
    case 'ec':
    case 'em':
      return { role: 'close', name: rid ?? i ?? startRef ?? id, fixed };
    case 'it':
      return { role: pos === 'open' || pos === 'begin' ? 'open' : 'close', name: `isolated ${pos}` };
  }
  // Angular and others write the two ends of an element as placeholders.
  const [, edge, name] = /^(START|CLOSE)_([A-Z_]+?)(?:_\d+)?$/.exec(id ?? '') ?? [];
  if (edge) return { role: edge === 'START' ? 'open' : 'close', name };
  const breaksLine =
    [ctype, type, subType].some((kind) => /^(?:xlf:)?[lp]b$/.test(kind ?? '')) ||
    /^<br\b/i.test(textOf(element));
  if (breaksLine || element.name === 'cp') return { role: 'wall' };
  // Native tags may be two ends of one span, though XLIFF does not say so.
  return { role: 'unknown', fixed: fixed || /^(?:<\/?[a-z][^<>]*[^/]>|<[a-z]>)$/i.test(textOf(element)) };
}

/** Stretches each `<sm translate="no"/>` over what it protects, up to its `<em/>`. */
function joinProtected(nodes: XmlNode[]): XmlNode[] {
  const joined: XmlNode[] = [];
  let open: XmlElement | undefined;
  for (const node of nodes) {
    if (open) {
      open.end = node.end;
      if (isElement(node) && node.name === 'em' && node.attributes.startRef === open.attributes.id)
        open = undefined;
    } else if (isElement(node) && node.name === 'sm' && node.attributes.translate === 'no') {
      joined.push((open = { ...node }));
    } else {
      joined.push(node);
    }
  }
  return joined;
}

export function readSegment(text: string, source: XmlElement): Inline[] {
  const inlines = inlinesOf(text, joinProtected(source.children), read);
  return isInPhrase(source) ? cutPhraseTags(inlines) : inlines;
}
