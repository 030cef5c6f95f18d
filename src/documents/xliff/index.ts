import { errorAt } from '../../base/errors.ts';
import { describeFlag } from '../../check/summary.ts';
import { findAccelerator } from '../../text/frame/accelerators.ts';
import { isCode, writeInlines } from '../../text/frame/inline.ts';
import { type Format, isOtherLanguage, languageTag, type Segment, wrongLanguage } from '../document.ts';
import { applyEdits, type Extraction, lineEndOf, type Merge, textFormat } from '../text-format.ts';
import {
  childrenNamed,
  DECLARATION,
  escapeXml,
  findElements,
  inherited,
  parseXml,
  textOf,
  type XmlElement,
} from '../xml/tree.ts';
import { setAttributes } from '../xml/elements.ts';
import { readSegment } from './inlines.ts';
import { provenanceOf } from './origins.ts';
import { contentOf, type Translated } from './segment.ts';
import { isTranslatable } from './vocabulary.ts';
import { readTransUnit } from './version1.ts';
import { readUnit } from './version2.ts';

const VERSION_1 = { unit: 'trans-unit', from: 'source-language', to: 'target-language', read: readTransUnit };
const VERSION_2 = { unit: 'unit', from: 'srcLang', to: 'trgLang', read: readUnit };

/** The elements that name the languages, but for those that name others. */
function partsOf(root: XmlElement, version: typeof VERSION_1, extraction: Extraction): XmlElement[] {
  const clash = ({ attributes }: XmlElement): string | undefined =>
    (['from', 'to'] as const)
      .map((side) =>
        isOtherLanguage(attributes[version[side]], extraction[side]) ? version[side] : undefined,
      )
      .find(Boolean);

  const parts = version === VERSION_2 ? [root] : childrenNamed(root, 'file');
  const fitting = parts.filter((part) => !clash(part));
  if (fitting.length < parts.length) {
    const field = clash(parts[0]);
    if (field && fitting.length === 0)
      throw wrongLanguage(extraction, field, parts[0].attributes[field] ?? '');
    extraction.note(
      `${parts.length - fitting.length} of its ${parts.length} files are in other languages, and stay as they were`,
    );
  }
  return fitting;
}

/** What the unit of a source says of its meaning. A `context` that only says where the source was found is left out. */
function senseOf({ parent }: XmlElement): string | undefined {
  if (!parent) return undefined;
  if (parent.name !== VERSION_1.unit && parent.name !== VERSION_2.unit) return senseOf(parent);
  const tellsMeaning = ({ name, attributes }: XmlElement): boolean =>
    name === 'context'
      ? !/^(?:sourcefile|linenumber)$/.test(attributes['context-type'] ?? '')
      : name === 'note' && /^(?:meaning|context)$/.test(attributes.from ?? attributes.category ?? '');
  // Gettext's plural forms are units whose ids end in [0], [1] and so on.
  const form = /\[\d\]$/.exec(parent.attributes.id ?? '') ?? [];
  return [...form, ...findElements(parent, tellsMeaning).map(textOf)].join('\n') || undefined;
}

function read(text: string, extraction: Extraction): Merge {
  const root = parseXml(extraction.name, text);
  if (root.name !== 'xliff')
    throw errorAt(extraction.name, root.line, `this is not XLIFF: it starts with <${root.tag}>`);
  const version = root.attributes.version?.startsWith('2') || root.attributes.srcLang ? VERSION_2 : VERSION_1;
  const parts = partsOf(root, version, extraction).map((part) => ({
    part,
    units: findElements(part, ({ name }) => name === version.unit)
      .filter(isTranslatable)
      .map((unit) => version.read(unit, text)),
  }));

  const all = parts.flatMap(({ units }) => units);
  const words = new Set(text.toLowerCase().match(/[\p{L}_]+/gu));
  const segments = new Map<XmlElement, Segment>();
  for (const { source: element, target, locked } of all.flatMap((unit) => unit.segments)) {
    const source = readSegment(text, element);
    const layout = inherited(element, 'xml:space') === 'preserve' ? 'message' : 'indented message';
    const segment = extraction.add(element.start, {
      source,
      syntax: { layout, accelerator: findAccelerator(source, (word) => words.has(word)) },
      target: target && readSegment(text, target),
      locked,
      sense: senseOf(element),
    });
    segments.set(element, segment);
  }
  const kept = all.filter((unit) => unit.segments.every(({ target, locked }) => target ?? locked)).length;
  if (kept > 0) extraction.note(`kept ${kept} of ${all.length} units, which are translated, locked or empty`);

  const lineEnd = lineEndOf(text);
  const escape = (part: string): string =>
    escapeXml(part).replaceAll('&quot;', '"').replaceAll('\n', lineEnd);
  return (translationOf) => {
    function translated(source: XmlElement): Translated | undefined {
      const segment = segments.get(source);
      const translation = segment && translationOf(segment);
      if (!translation) return undefined;
      const { inlines, copied, flags = [] } = translation;
      return {
        content: copied ? contentOf(text, source) : writeInlines(inlines, escape),
        plain: escape(inlines.filter((inline) => !isCode(inline)).join('')),
        ...provenanceOf(translation),
        notes: flags.map(describeFlag),
      };
    }
    const edits = parts.flatMap(({ part, units }) => {
      const changes = units.flatMap((unit) => unit.write(translated));
      if (changes.length === 0 || part.attributes[version.to]) return changes;
      return [setAttributes(text, part, { [version.to]: languageTag(extraction.to) }), ...changes];
    });
    return applyEdits(text, edits);
  };
}

export const extract: Format['extract'] = textFormat(read, DECLARATION);
