/** Xcode's string catalogues, which hold every language. Each string that lacks the target's gets it, for review. */
import { getNodeValue, type Node } from 'jsonc-parser';
import { UserError } from '../../../base/errors.ts';
import { writeInlines } from '../../../text/frame/inline.ts';
import { isSameLanguage } from '../../../text/languages/language-code.ts';
import {
  type DocumentOptions,
  type Format,
  isOtherLanguage,
  languageTag,
  type Segment,
  wrongLanguage,
} from '../../document.ts';
import {
  applyEdits,
  type Edit,
  type Extraction,
  insertion,
  lineEndOf,
  type Merge,
  textFormat,
  type TranslationOf,
} from '../../text-format.ts';
import { DIALECTS, readMessage } from '../dialects.ts';
import { noteUnknownPlurals, pluralOf } from '../entries.ts';
import { treeGraft } from '../graft/graft.ts';
import type { Part } from '../graft/part.ts';
import { membersOf, parseJson, spaceBefore } from './json-tree.ts';
import { pluralKey } from '../keys.ts';
import { type Member, memberNamed, tableOf } from './members.ts';
import { type Categories, categoriesOf } from '../../../text/languages/plurals.ts';
import { canServe } from '../plural-categories.ts';

/** A string in one language: a `stringUnit`, or `variations` and `substitutions` that hold more of them. */
type Localization = Record<string, unknown>;

/** Where a unit lies in its localization. */
interface Place {
  key: string;
  /** For a plural's form, its category and the text of `other`. */
  form?: { category: string; other: string };
}

const isTable = (value: unknown): value is Localization =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function unitText(localization: unknown): string | undefined {
  const unit = isTable(localization) ? localization.stringUnit : undefined;
  return isTable(unit) && typeof unit.value === 'string' ? unit.value : undefined;
}

const properties = (node?: Node): [key: Node, value: Node][] =>
  node?.type === 'object' ? (node.children ?? []).map(({ children }) => children as [Node, Node]) : [];
const field = (node: Node | undefined, name: string): Node | undefined =>
  properties(node).find(([key]) => key.value === name)?.[1];

/** A copy of a localization with other units. Its plurals get the forms that `categories` has and they lack. */
function mapUnits(
  node: unknown,
  place: Place,
  categories: Categories,
  change: (text: string, place: Place) => unknown,
): unknown {
  if (!isTable(node)) return node;
  const mapForms = (forms: Localization): Localization => {
    const other = unitText(forms.other) ?? '';
    const names = [...new Set([...Object.keys(forms), ...('other' in forms ? categories.keys() : [])])];
    const mapped = names.sort().map((category) => {
      const fits =
        category in forms && canServe(categories, category, unitText(forms[category]) ?? '', other);
      const inner = { key: pluralKey(place.key, category), form: { category, other } };
      return [category, mapUnits(fits ? forms[category] : forms.other, inner, categories, change)] as const;
    });
    return Object.fromEntries(mapped);
  };
  const mapped = Object.entries(node).map(([name, value]) => {
    if (name === 'stringUnit') return [name, change(unitText(node) ?? '', place)] as const;
    if (name === 'plural' && isTable(value)) return [name, mapForms(value)] as const;
    const key = ['variations', 'substitutions', 'device'].includes(name) ? place.key : `${place.key}.${name}`;
    return [name, mapUnits(value, { ...place, key }, categories, change)] as const;
  });
  return Object.fromEntries(mapped);
}

function unitsOf(
  localization: unknown,
  key: string,
  categories: Categories = new Map(),
): Map<string, Place & { text: string }> {
  const units = new Map<string, Place & { text: string }>();
  mapUnits(localization, { key }, categories, (text, place) => units.set(place.key, { ...place, text }));
  return units;
}

/** Sets a member of an object, in Xcode's order and layout. */
function setMember(text: string, object: Node, name: string, value: unknown, lineEnd: string): Edit {
  const all = properties(object);
  const outer = spaceBefore(text, object.parent?.offset ?? 0).replace(/^(?![\r\n])/, lineEnd);
  const indent = all.length > 0 ? spaceBefore(text, all[0][0].offset) : `${outer}  `;
  const written = JSON.stringify(value, undefined, 2)
    .replace(/^( *"(?:[^"\\]|\\.)*"):/gm, '$1 :')
    .replaceAll('\n', indent);
  const member = `${JSON.stringify(name)} : ${written}`;
  const old = field(object, name);
  if (old) return { start: old.offset, end: old.offset + old.length, text: written };
  const next = all.find(([key]) => String(key.value) > name)?.[0];
  if (next) return insertion(next.offset, `${member},${indent}`);
  const last = all.at(-1)?.[1];
  if (last) return insertion(last.offset + last.length, `,${indent}${member}`);
  return { start: object.offset, end: object.offset + object.length, text: `{${indent}${member}${outer}}` };
}

/** The catalogue's own name for the target language, if it has one. */
function targetLanguage(strings: Node, source: string, { name, to }: Extraction): string {
  const labels = properties(strings).flatMap(([, string]) => properties(field(string, 'localizations')));
  const languages = [...new Set(labels.map(([key]) => String(key.value)))].filter(
    (label) => label !== source,
  );
  if (!to && languages.length !== 1)
    throw new UserError(
      `${name} has ${languages.join(', ') || 'no translations'}. Choose a language with --to`,
    );
  if (!to) return languages[0];
  const alike = languages.filter((label) => isSameLanguage(label, to));
  return alike.length === 1 ? alike[0] : languageTag(to);
}

function read(text: string, extraction: Extraction): Merge {
  const root = parseJson(extraction.name, text);
  const from: unknown = field(root, 'sourceLanguage')?.value;
  const strings = field(root, 'strings');
  if (typeof from !== 'string' || !strings)
    throw new UserError(
      `${extraction.name} is not a string catalogue: it lacks "sourceLanguage" or "strings"`,
    );
  if (isOtherLanguage(from, extraction.from)) throw wrongLanguage(extraction, 'sourceLanguage', from);
  const to = targetLanguage(strings, from, extraction);
  const categories = categoriesOf(to);
  const lineEnd = lineEndOf(text);
  let [kept, hasPlurals] = [0, false];

  /** Adds a string's segments, and gives the way to write their translations. */
  function readString([name, string]: [Node, Node]): (translationOf: TranslationOf) => Edit[] {
    const key = String(name.value);
    const localizations = field(string, 'localizations');
    const [own, existing] = [from as string, to].map((language): unknown => {
      const node = field(localizations, language);
      return node && getNodeValue(node);
    });
    const source = own ?? { stringUnit: { value: key } };
    const targets = unitsOf(existing, key);
    const isTranslated = [...targets.values()].some((unit) => unit.text);
    const isLocked = field(string, 'shouldTranslate')?.value === false || string.type !== 'object';
    const isConfirmed = isTranslated && !/"state":"(?!translated")/.test(JSON.stringify(existing));
    kept += Number(isTranslated);

    const segments = new Map<string, Segment>();
    for (const { key: unitKey, text: unit, form } of unitsOf(source, key, categories).values()) {
      const target = (targets.get(unitKey) ?? targets.get(pluralKey(unitKey, 'other')))?.text;
      const message = readMessage([unit], DIALECTS.apple);
      hasPlurals ||= form !== undefined;
      const segment = extraction.add(name.offset, {
        ...message,
        key: unitKey,
        sense: unitKey,
        // A translation that varies in other ways than its source stays whole too.
        locked: isLocked || message.locked === true || (isTranslated && target === undefined),
        target:
          isTranslated && target !== undefined ? readMessage([target], DIALECTS.apple).source : undefined,
        isConfirmed,
        plural: form && pluralOf(form.category, [form.other], categories),
      });
      segments.set(unitKey, segment);
    }

    return (translationOf) => {
      if ([...segments.values()].map(translationOf).every((one) => !one || one.copied)) return [];
      const translated = mapUnits(source, { key }, categories, (unit, place) => {
        const segment = segments.get(place.key);
        const inlines = segment && (translationOf(segment)?.inlines ?? segment.target);
        const state = segment && translationOf(segment)?.reviewed ? 'translated' : 'needs_review';
        return { state, value: inlines ? writeInlines(inlines) : unit };
      });
      return [
        localizations?.type === 'object'
          ? setMember(text, localizations, to, translated, lineEnd)
          : setMember(text, string, 'localizations', { [to]: translated }, lineEnd),
      ];
    };
  }

  const writers = properties(strings).map(readString);
  if (kept > 0) extraction.note(`kept the translations of ${kept} of ${writers.length} messages`);
  if (hasPlurals) noteUnknownPlurals(extraction);
  return (translationOf) =>
    applyEdits(
      text,
      writers.flatMap((write) => write(translationOf)),
    );
}

function outline(text: string, { name }: DocumentOptions): Part[] {
  const root = parseJson(name, text);
  const from: unknown = field(root, 'sourceLanguage')?.value;
  // Strings, their fields, and their languages.
  const partsOf = (members: Member[] | undefined, depth: number): Part[] | undefined =>
    members?.map((member) => ({
      ...member,
      parts: depth < 3 ? partsOf(tableOf(member), depth + 1) : undefined,
      isSource: (depth === 3 && member.name === from) || undefined,
    }));
  return partsOf(tableOf(memberNamed(membersOf(text, root), 'strings')), 1) ?? [];
}

export const extract: Format['extract'] = textFormat(read);
export const graft: Format['graft'] = treeGraft({ read, outline, mayIndent: true });
