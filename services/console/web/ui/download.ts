const KEPT_MS = 60_000;

/** Has the browser save what the page holds, as a file. */
export function saveAs(name: string | undefined, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
