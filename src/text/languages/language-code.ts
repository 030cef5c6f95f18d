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
