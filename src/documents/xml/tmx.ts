/** A translation memory as a document: each unit that lacks the target language gets it. */
import { errorAt, UserError } from '../../base/errors.ts';
import { describeFlag } from '../../check/summary.ts';
import { writeInlines } from '../../text/frame/inline.ts';
import { isSameLanguage } from '../../text/languages/language-code.ts';
import { type Format, languageTag, type SegmentTranslation } from '../document.ts';
import {
  applyEdits,
  type Edit,
  type Extraction,
  insertion,
  lineEndOf,
  type Merge,
  textFormat,
} from '../text-format.ts';
import { readSegment } from '../xliff/inlines.ts';
import { ORIGIN } from '../xliff/origins.ts';
import { contentOf, isEmpty } from '../xliff/segment.ts';
import { indentOf, withAttributes } from './elements.ts';
import { DRAFT, languageOf } from './tmx-variants.ts';
import {
  childNamed,
  childrenNamed,
  DECLARATION,
  escapeXml,
  findElements,
  parseXml,
  type XmlElement,
} from './tree.ts';

const hasText = (variant: XmlElement): boolean => childrenNamed(variant, 'seg').some((seg) => !isEmpty(seg));

/** Finds the variants in a language, the one that has its very code first. A file has few labels, and many units. */
function finder(code: string): (variants: XmlElement[]) => XmlElement[] {
  const ranks = new Map<string, number>();
  const rankOf = (variant: XmlElement): number => {
    const label = languageOf(variant) ?? '';
    const isExact = label.toLowerCase() === languageTag(code).toLowerCase();
    if (!ranks.has(label)) ranks.set(label, isExact ? 2 : Number(!code || isSameLanguage(label, code)));
    return ranks.get(label) ?? 0;
  };
  return (variants) => variants.filter(rankOf).sort((a, b) => rankOf(b) - rankOf(a));
}

/** `old` is an empty variant in the target language, whose attributes and notes stay. */
function writeVariant(
  text: string,
  { source, old, last }: Record<'source' | 'last', XmlElement> & { old?: XmlElement },
  label: string,
  { inlines, copied, reviewed, flags = [] }: SegmentTranslation,
): Edit {
  const [seg] = childrenNamed(source, 'seg');
  const escape = (part: string): string => escapeXml(part).replaceAll('\n', lineEndOf(contentOf(text, seg)));
  const children = [
    ...(old?.children ?? []).flatMap((child) =>
      'name' in child && child.name !== 'seg' ? text.slice(child.start, child.end) : [],
    ),
    ...flags.map((flag) => `<note>${ORIGIN}: ${escapeXml(describeFlag(flag))}</note>`),
    `<seg>${copied ? contentOf(text, seg) : writeInlines(inlines, escape)}</seg>`,
  ];
  const named = old
    ? text.slice(old.start, old.contentStart).replace(/ ?\/>$/, '>')
    : withAttributes('<tuv>', { [source.attributes.lang ? 'lang' : 'xml:lang']: label });
  const [outer, inner] = [indentOf(text, source), indentOf(text, seg)];
  const markup = `${withAttributes(named, reviewed ? {} : DRAFT)}${children.map((child) => inner + child).join('')}${inner && outer}</tuv>`;
  return old ? { start: old.start, end: old.end, text: markup } : insertion(last.end, outer + markup);
}

function read(text: string, { name, from, to, add, note }: Extraction): Merge {
  const root = parseXml(name, text);
  if (root.name !== 'tmx') throw errorAt(name, root.line, `this is not TMX: it starts with <${root.tag}>`);
  const usual = childNamed(root, 'header')?.attributes.srclang?.replace(/^\*all\*$/i, '') ?? '';
  const [inSource, inTarget] = [finder(from || usual), finder(to)];
  const all = findElements(root, (element) => element.name === 'tu').map((unit) =>
    childrenNamed(unit, 'tuv'),
  );
  let label = languageTag(to);
  const units = all.flatMap((variants) => {
    const source = inSource(variants).find(hasText);
    if (!source) return [];
    const targets = inTarget(variants).filter((variant) => variant !== source);
    const target = targets.find(hasText);
    // New variants are labelled as the file's own are.
    if (target && label === languageTag(to)) label = languageOf(target) ?? label;
    const [seg] = childrenNamed(source, 'seg');
    const segment = add(seg.start, {
      source: readSegment(text, seg),
      syntax: { layout: 'indented message' },
      target: target && readSegment(text, childrenNamed(target, 'seg')[0]),
    });
    return { segment, source, old: target ?? targets.at(0), last: variants[variants.length - 1] };
  });
  if (from && all.length > 0 && units.length === 0) {
    const labels = [...new Set(all.flat().map(languageOf))].slice(0, 10).join(', ');
    throw new UserError(
      `${name} holds ${labels}, but the model translates ${from} to ${to}. Use another model`,
    );
  }
  const kept = units.filter(({ segment }) => segment.target).length;
  if (kept > 0) note(`kept the translations of ${kept} of ${all.length} units`);
  if (units.length < all.length)
    note(
      `${all.length - units.length} of its ${all.length} units have no ${from} text, and stay as they were`,
    );
  return (translationOf) =>
    applyEdits(
      text,
      units.flatMap((unit) => {
        const translation = translationOf(unit.segment);
        return translation ? writeVariant(text, unit, label, translation) : [];
      }),
    );
}

export const extract: Format['extract'] = textFormat(read, DECLARATION);
