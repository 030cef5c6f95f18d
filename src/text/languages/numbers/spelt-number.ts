/** Whether a token is digits that were read from number words. */
export function isSpeltNumber(text: string, surface: string): boolean {
  return /^\d+$/.test(text) && /[\p{L}〇]/u.test(surface);
}
