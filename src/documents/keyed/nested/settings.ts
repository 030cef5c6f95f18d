/** Values that a program reads though they are plain words, as in `"align": "left"`. A key, its value and its table must all say so. */

/** The last words of keys that name a setting. */
const SETTINGS = new Set(
  `align alignment anchor appearance class classname color colour component cursor direction display encoding format
  handler icon id key kind lang layout locale method mode orientation placement position provider ref rel role route
  severity shape side size slug style target template theme type variant weight widget`.split(/\s+/),
);
const SHOWN = /\b(?:body|caption|content|description|hint|label|message|placeholder|text|title|tooltip)$/;
const IDENTIFIER = /^[a-z][a-z\d]*(?:-[a-z\d]+)*$/;
/** A table with more texts is a catalogue of messages, and no record of one thing. */
const MOST_FIELDS = 12;

const wordsOf = (key: string): string[] =>
  key.split(/[\W_]+|(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase());

/** The names of the settings among the texts of one table. An item of a list is surely a record. */
export function settingsIn(texts: { name: string; text: string }[], isItem: boolean): Set<string> {
  if (!isItem && texts.length > MOST_FIELDS) return new Set();
  const fields = texts.map((field) => ({ ...field, words: wordsOf(field.name) }));
  const isSetting = ({ text, words }: (typeof fields)[number]): boolean =>
    SETTINGS.has(words[words.length - 1]) && IDENTIFIER.test(text);
  const others = fields.filter((field) => !isSetting(field));
  const lowerCase = others.filter(
    ({ text, words }) =>
      /^\p{Ll}[\p{Ll} '’]*$/u.test(text) && !(text.includes(' ') && SHOWN.test(words.join(' '))),
  );
  // Such a table names its keys: `"type": "type"`, or `"name": "nome", "type": "tipo"`.
  const namesKeys =
    fields.some(({ text, words }) => text === words.join(' ')) || 2 * lowerCase.length > others.length;
  return new Set(namesKeys && !isItem ? [] : fields.filter(isSetting).map(({ name }) => name));
}
