/** Each tag comes out once, and pairs of tags nest. */
import { type Code, pairTags, tagCode } from '../text/frame/inline.ts';
import type { Check, Piece, Side } from './check.ts';
import { compareItems, distinct, type Item, shown } from './compare.ts';
import { hasBranches } from './sides.ts';

type Tag = Item & Piece & Code;

/** Comments, and the marks that a reviewer's tool puts in a translation. */
const IS_REMARK = /^<(?:!--|\/?(?:\w+:)?mrk\b|[se]m\s[^>]*\/>)/;
const HAS_NO_END = /^(?:br|hr|img|p|li)$/;

/** Its name and its id. The values of other attributes may be translated. */
function keyOf({ text, kind }: Piece): string {
  const name = /^<\/?[\w:.-]+/.exec(text)?.[0];
  if (!name) return text;
  const id = /\sid=["']([^"']*)/.exec(text)?.[1] ?? '';
  const attributes = kind === 'tag' ? (text.match(/(?<=\s)[\w:-]+(?==["'])/g) ?? []).sort() : [];
  return [name.toLowerCase(), id, ...attributes].join(' ');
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
  const all = [tagsOf(source), tagsOf(target)];
  const closed = new Set(all.flat().flatMap(({ role, name }) => (role === 'close' ? name : [])));
  // `<file>` names an argument, and may be translated.
  const isMarkup = ({ kind, text, name = '' }: Tag): boolean =>
    kind === 'code' || closed.has(name) || HAS_NO_END.test(name) || /=["']|\/>$/.test(text);
  const [before, after] = all.map((side) => side.filter(isMarkup));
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
