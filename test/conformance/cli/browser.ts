import type { ScreenshotRequest } from '../page/protocol';

/** A way to get a browser to open the kit's page. All else goes through the page. */
export interface Browser {
  /** Shows an address. `fail` is called if the browser later ends in a way that it should not. */
  open(url: string, fail: (error: Error) => void): Promise<void>;
  /** Whether `close` and then `open` would replace a page that hung or crashed. */
  canRestart(): boolean;
  /** Ends every process that `open` started. */
  close(): Promise<void>;
  /** Resolves with a PNG, as a `data:` URL. Only a browser with a driver has it. */
  screenshot?(request: ScreenshotRequest): Promise<string>;
  /** The errors logged since the last call, including those that a page can't see. Only a driver has it. */
  takeErrors?(): Promise<string[]>;
}

/** Whatever browser the user opens the address in. The kit can neither restart nor close it. */
export const AWAITED_BROWSER: Browser = { open: async () => {}, canRestart: () => false, close: async () => {} };
