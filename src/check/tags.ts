/** Each tag comes out once, and pairs of tags nest. */
import { type Code, pairTags, tagCode } from '../text/frame/inline.ts';
import type { Check, Piece, Side } from './check.ts';
import { compareItems, distinct, type Item, shown } from './compare.ts';
import { hasBranches } from './sides.ts';

type Tag = Item & Piece & Code;

/** Comments, and the marks that a reviewer's tool puts in a translation. */
const IS_REMARK = /^<(?:!--|\/?(?:\w+:)?mrk\b|[se]m\s[^>]*\/>)/;

/** The values of attributes may be translated, but a document's code is known by its id. */
function keyOf({ text, kind }: Piece): string {
  const name = /^<\/?[\w:.-]+/.exec(text)?.[0].toLowerCase();
  if (!name) return text;
  const marks = kind === 'code' ? text.match(/(?<=\sid=["'])[^"']*/) : text.match(/(?<=\s)[\w:-]+(?==["'])/g);
  return [name, ...(marks?.sort() ?? [])].join(' ');
}

function tagsOf({ pieces }: Side): Tag[] {
  return pieces
    .filter(({ kind, text }) => (kind === 'tag' || kind === 'code') && !IS_REMARK.test(text))
    .map((piece) => ({ ...piece, ...(piece.code ?? tagCode(piece.text)), key: keyOf(piece) }));
}

function unpaired(tags: Tag[]): Tag[] {
  const partners = pairTags(tags);
  return tags.filter((tag) => (tag.role === 'open' || tag.role === 'close') && !partners.has(tag));
}

export const tags: Check = ({ source, target }) => {
  const [before, after] = [tagsOf(source), tagsOf(target)];
  const findings = hasBranches(source)
    ? compareItems('tag', distinct(before), distinct(after))
    : compareItems('tag', before, after);
  if (findings.length > 0) return findings;
  const broken = unpaired(after).at(unpaired(before).length);
  if (!broken) return [];
  return [
    {
      message: `The tag ${shown(broken)} crosses another, or its pair is the wrong way round`,
      targetRange: broken.range,
    },
  ];
};
