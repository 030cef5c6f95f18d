export interface GlossaryEntry {
  source: string;
  /** The same as `source` for a term that must not be translated. */
  target: string;
}

const KEEP = String.raw`dnt|(?:do[ _-]?not|don['’]?t|never|no)[ _-]?translate|(?:non|not|un)[ _-]?translatable|no translation|keep as is|non tradurre|翻訳しない|翻訳不要|不翻译`;
const KEEP_MARK = new RegExp(String.raw`^(?:[[(<*]? ?(?:${KEEP})[.!?]? ?[\])>*]?|=)$`, 'i');
const KEEP_NOTE = new RegExp(String.raw`(?<![a-z])(?:${KEEP})(?![a-z]| as\b| with\b)`, 'i');

/** Whether the whole text says "do not translate". */
export const isKeepMark = (text: string): boolean => KEEP_MARK.test(text);
/** Whether a note says so among other things. */
export const isKeepNote = (text: string): boolean => KEEP_NOTE.test(text);

/** Whether a field says "do not translate" by its name and a yes or a no. */
export function isKeepFlag(name: string, value: string): boolean {
  if (/^(?:translate|translatable)\??$/i.test(name)) return /^(?:no?|false|0)$/i.test(value);
  return isKeepMark(name) && (/^(?:y|yes|true|1|x|s[iì]|[✓✔○])$/i.test(value) || isKeepMark(value));
}

/** Whether the status of a term, in TBX's words or a tool's, warns against it. */
export const isDeprecated = (status: string): boolean =>
  /^(?:deprecated|superseded|obsolete|forbidden|rejected|not ?recommended|do not use)/i.test(status);
