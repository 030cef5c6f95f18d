/** What people and tools write beside a term. */

const KEEP = String.raw`dnt|(?:do[ _-]?not|don['’]?t|never|no)[ _-]?translate|(?:non|not|un)[ _-]?translatable|no translation|keep as is|non tradurre|翻訳しない|翻訳不要|不翻译`;
const KEEP_MARK = new RegExp(String.raw`^(?:[[(<*]? ?(?:${KEEP})[.!?]? ?[\])>*]?|=)$`, 'i');
const KEEP_NOTE = new RegExp(String.raw`(?<![a-z])(?:${KEEP})(?![a-z]| as\b| with\b)`, 'i');

/** Whether the whole text says "do not translate". */
export const isKeepMark = (text: string): boolean => KEEP_MARK.test(text);
/** Whether a note says so among other things. */
export const isKeepNote = (text: string): boolean => KEEP_NOTE.test(text);

/** Whether a field says "do not translate" by its name and a yes or a no. */
export function isKeepFlag(name: string, value: string): boolean {
  if (/^(?:translate|translatable|translation ?(?:note|needed))\??$/i.test(name)) return isNo(value);
  return isKeepMark(name) && (isYes(value) || isKeepMark(value));
}

const FORBIDDEN = String.raw`forbidden|prohibited|banned|blocked|blacklist(?:ed)?|avoid|(?:do[ _-]?not|don['’]?t|never)[ _-]?use|non[ _-]?term|verboten|vietat[oa]|interdit|prohibido|запрещ[её]но?|使用禁止|禁用`;
const FORBIDDEN_MARK = new RegExp(
  String.raw`^(?:is[ _]?)?(?:${FORBIDDEN})(?:[ _]?(?:terms?|words?|translations?|targets?))?[.!?:]?$`,
  'i',
);

/** Whether the whole text, as a heading or a value, says "do not use". */
export const isForbiddenMark = (text: string): boolean => FORBIDDEN_MARK.test(text);
export const isYes = (value: string): boolean => /^(?:y|yes|true|1|x|s[iì]|ja|[✓✔○])$/i.test(value);
export const isNo = (value: string): boolean => /^(?:no?|false|0|nein|-)$/i.test(value);

/** Whether the status of a term, in TBX's words or a tool's, warns against it. */
export const isDeprecated = (status: string): boolean =>
  isForbiddenMark(status) ||
  /^(?:deprecated|superseded|obsolete|forbidden|rejected|not[ _]?recommended|do not use|veraltet|abgelehnt)/i.test(
    status,
  );
