/** The settings at the head of a Markdown file. Only the values that readers see are translated. */
import { isMap, isScalar, parseDocument, stringify } from 'yaml';
import { writeInlines } from '../../text/frame/inline.ts';
import { isSameLanguage } from '../../text/languages/language-code.ts';
import { languageTag } from '../document.ts';
import { type Edit, type Extraction, hasLetters } from '../text-format.ts';
import { type Place, trimmed } from './places.ts';

/** YAML between dashes, or TOML between plus signs. */
const FRONT_MATTER =
  /^(?:---[ \t]*\r?\n(?!\s*\n)(?<yaml>.*?\n)??(?:---|\.\.\.)|\+\+\+[ \t]*\r?\n(?<toml>.*?\n)\+\+\+)[ \t]*(?=\r?\n|$)/s;
const SHOWN = 'title|subtitle|description|summary|excerpt|abstract|tagline|linkTitle|sidebar_label';
const IS_SHOWN = new RegExp(`^(?:${SHOWN})$`);
const TOML_VALUE = new RegExp(String.raw`^(?:${SHOWN}) *= *("[^"\\\r\n]*"|'[^'\r\n]*')(?!["'])`, 'gm');
const LANGUAGE = /(?<=^lang(?:uage)? ?[:=] ?["']?)[a-z]{2,3}(?:[-_]\w+)?(?=["']?[ \t]*$)/gm;

interface Value {
  start: number;
  end: number;
  value: string;
  spell(text: string): string;
}

/** Quoted wherever a reader of YAML 1.1 or 1.2 would see anything but this text. */
function spellYaml(text: string): string {
  const isPlain = (['1.1', '1.2'] as const).every(
    (version) => stringify(text, { version, lineWidth: 0 }) === `${text}\n`,
  );
  return isPlain ? text : JSON.stringify(text);
}

/** Nothing if this is no map of settings, but text between two rules. */
function yamlValues(yaml: string, note: Extraction['note']): Value[] | undefined {
  const { contents, errors } = parseDocument(yaml);
  if (errors.length > 0 && /^[\w-]+:/m.test(yaml)) {
    note('the front matter is not valid YAML, and stays as it is');
    return [];
  }
  if (!isMap(contents)) return contents ? undefined : [];
  return contents.items.flatMap(({ key, value: node }) => {
    if (!isScalar(key) || !IS_SHOWN.test(String(key.value))) return [];
    if (!isScalar(node) || typeof node.value !== 'string') return [];
    const spell = node.type === 'PLAIN' && !contents.flow ? spellYaml : JSON.stringify;
    return { ...trimmed(yaml, { start: node.range[0], end: node.range[1] }), value: node.value, spell };
  });
}

function tomlValues(toml: string): Value[] {
  const [beforeTables] = toml.split(/^\[/m, 1);
  return Array.from(beforeTables.matchAll(TOML_VALUE), ({ 0: line, 1: quoted, index }) => {
    const end = index + line.length;
    return { start: end - quoted.length, end, value: quoted.slice(1, -1), spell: JSON.stringify };
  });
}

/** `labels` make the page name its new language. */
export function readFrontMatter(
  text: string,
  { add, note, from, to }: Extraction,
): { end: number; places: Place[]; labels: Edit[] } {
  const match = FRONT_MATTER.exec(text.replace(/\r(?!\n)/g, '\n'));
  const { yaml = '', toml }: Partial<Record<string, string>> = match?.groups ?? {};
  const values = toml ? tomlValues(toml) : yamlValues(yaml, note);
  if (!match || !values) return { end: 0, places: [], labels: [] };
  const offset = match[0].indexOf('\n') + 1;
  const places = values
    .filter(({ value }) => hasLetters([value]))
    .map(({ start, end, value, spell }): Place => ({
      start: offset + start,
      end: offset + end,
      segment: add(offset + start, { source: [value], syntax: { layout: 'paragraph' } }),
      write: (inlines) => spell(writeInlines(inlines)),
    }));
  const labels = [...match[0].matchAll(LANGUAGE)]
    .filter(([code]) => to && isSameLanguage(code, from))
    .map(({ 0: code, index }) => ({ start: index, end: index + code.length, text: languageTag(to) }));
  return { end: match[0].length, places, labels };
}
