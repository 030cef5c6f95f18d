/** Generated resource files: one table of messages, written in each keyed format. */
import fc from 'fast-check';
import { stringify } from 'yaml';

const names = fc.constantFrom('open', 'save', 'menu', 'title', 'help', 'k1', 'k2');
const word = fc.constantFrom(
  'red',
  'door',
  'old house',
  'caffè',
  'it’s: here',
  'a & b',
  'say "so"',
  'up\ndown',
);

/** Keys are paths of up to three names, and none is the start of another. */
export const tables = fc
  .array(fc.tuple(fc.array(names, { minLength: 1, maxLength: 3 }), word), { minLength: 1, maxLength: 8 })
  .map((pairs) => Object.fromEntries(pairs.map(([path, text]) => [`${path.join('.')}Text`, text])));

function nest(table) {
  const root = {};
  for (const [key, text] of Object.entries(table)) {
    const path = key.split('.');
    path.slice(0, -1).reduce((inner, name) => (inner[name] ??= {}), root)[path.at(-1)] = text;
  }
  return root;
}

const quote = JSON.stringify;
const xml = (text) => text.replaceAll('&', '&amp;');
const each = (table, write, between = '') =>
  Object.entries(table)
    .map(([key, text]) => write(key, text))
    .join(between);
const commented = (json) => json.replace(/^( *)(".*Text".*)$/gm, '$1// above\n$1$2 // beside');

/** For each file name, ways to write a table of one language. */
export const WRITERS = {
  'a.json': [
    (table) => quote(nest(table)),
    (table) => `${quote(nest(table), null, 4)}\n`,
    (table) => commented(quote(nest(table), null, '\t')).replaceAll('\n', '\r\n'),
  ],
  'messages.json': [
    (table) =>
      `{${each(table, (key, message) => `\n "${key}": ${quote({ message, description: 'x' }, null, 1)}`, ',')}\n}`,
  ],
  'a.arb': [
    (table, language) =>
      `{\n  "@@locale": "${language}"${each(table, (key, text) => `,\n  "${key}": ${quote(text)},\n  "@${key}": {}`)}\n}`,
  ],
  'a.yml': [
    (table, language) => stringify({ [language]: nest(table) }),
    (table, language) =>
      `---\n# note\n${stringify({ [language]: nest(table) }, { indent: 4, defaultStringType: 'BLOCK_LITERAL', defaultKeyType: 'PLAIN' })}`,
    (table) =>
      stringify(nest(table), {
        defaultStringType: 'QUOTE_DOUBLE',
        defaultKeyType: 'PLAIN',
        lineWidth: 0,
      }).replaceAll('"\n', '" # beside\r\n'),
  ],
  'a.xml': ['', '\n  <!-- above -->\n  '].map(
    (space) => (table) =>
      `<resources>${each(table, (key, text) => `${space}<string name="${key}">${xml(quote(text).slice(1, -1))}</string>`)}\n</resources>`,
  ),
  'a.resx': ['', '\r\n  '].map(
    (space) => (table) =>
      `<root>${each(table, (key, text) => `${space}<data name="${key}">${space}<value>${xml(text)}</value></data>`)}</root>`,
  ),
  'a.properties': ['\n', '\r\n\r\n# above\r\n'].map(
    (space) => (table) => each(table, (key, text) => `${key} = ${text.replaceAll('\n', '\\n\\\n  ')}`, space),
  ),
  'a.strings': [' ', ' // beside\n\n/* above */\n'].map(
    (space) => (table) => each(table, (key, text) => `"${key}" = ${quote(text)};${space}`),
  ),
};

const cell = (text = '') => `"${text.replaceAll('"', '""')}"`;
const unit = (value) => (value ? { stringUnit: { state: 'new', value } } : undefined);

/** The same for a table with its translations, in one file. */
export const BILINGUAL_WRITERS = {
  'a.csv': (table, done) =>
    `key,en,de\n${each(table, (key, text) => `${key},${cell(text)},${cell(done[key])}\n`)}`,
  'a.ts': (table, done) =>
    `<TS language="de">\n<context>\n  <name>A</name>${each(table, (key, text) => `\n  <message id="${key}"><source>${xml(text)}</source><translation type="unfinished">${xml(done[key] ?? '')}</translation></message>`)}\n</context>\n</TS>`,
  'a.xcstrings': (table, done) =>
    `{"sourceLanguage":"en","strings":{${each(table, (key, text) => `\n "${key}": ${quote({ localizations: { de: unit(done[key]), en: unit(text) } }, null, 1)}`, ',')}}}`,
};
