/** Not language codes, but often written for them. */
const ALIASES = new Map([
  ['arabic', 'ar'],
  ['chinese', 'zh'],
  ['cn', 'zh'],
  ['english', 'en'],
  ['italian', 'it'],
  ['japanese', 'ja'],
  ['jp', 'ja'],
]);

/** `EN-us`, `en_GB` and `eng` all give `en`. Any other label gives its first part, in lower case. */
export function primaryLanguage(code: string): string {
  const [primary] = code
    .trim()
    .toLowerCase()
    .split(/[-_.@]/, 1);
  return ALIASES.get(primary) ?? (/^[a-z]{2,3}$/.test(primary) ? new Intl.Locale(primary).language : primary);
}

/** A code with its likely script and region filled in, or nothing if it names neither. */
function varietyOf(code: string): string | undefined {
  const [, ...subtags] = code.trim().split(/[-_.@]/);
  if (subtags.length === 0) return undefined;
  try {
    return new Intl.Locale([primaryLanguage(code), ...subtags].join('-')).maximize().baseName;
  } catch {
    return subtags.join('-').toLowerCase();
  }
}

/** `pt` is the same as `pt-BR`, and `zh_CN` as `zh-Hans`, but `pt-BR` is not `pt-PT`. */
export function isSameLanguage(one: string, other: string): boolean {
  const [first, second] = [varietyOf(one), varietyOf(other)];
  return primaryLanguage(one) === primaryLanguage(other) && (!first || !second || first === second);
}

const RIGHT_TO_LEFT = new Set('ar ckb dv fa he ps sd ug ur yi'.split(' '));

export const isRightToLeft = (code: string): boolean => RIGHT_TO_LEFT.has(primaryLanguage(code));
