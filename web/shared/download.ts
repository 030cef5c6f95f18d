/** Long enough for a browser that asks where to save. */
const LIFETIME_MS = 600_000;

export function download({ name, base64 }: { name: string; base64: string }): void {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at));
  // With no type of its own, a translated page could be opened as one of ours.
  const href = URL.createObjectURL(new Blob([bytes], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), LIFETIME_MS);
}
