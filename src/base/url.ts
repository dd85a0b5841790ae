/** The URL that the text spells, or `undefined` if it spells none. */
export function parseUrl(text: string | URL, base?: string | URL): URL | undefined {
  try {
    // Older versions of Safari take an undefined base for the text "undefined".
    return base === undefined ? new URL(text) : new URL(text, base);
  } catch {
    return undefined;
  }
}

/** What relative URLs are relative to in this page or worker. Outside a browser there is nothing. */
export function pageUrl(): string | undefined {
  return globalThis.document?.baseURI ?? globalThis.location?.href;
}
