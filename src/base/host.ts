import type { Pixels } from '../backend/resources';

/** What a runtime that is not a browser gives the loaders in place of the browser's own. `diptych/node` fills it. */
export const host: {
  /** Reads a path as a URL. */
  locate?(source: string | URL): URL;
  fetch?(url: string | URL, init: RequestInit): Promise<Response>;
  decodeImage?(file: Uint8Array): Promise<Pixels<Uint8Array>>;
} = {};
