/** Hands an error to the console and to the page's `error` listeners, without interrupting the caller. */
export function reportUncaught(error: unknown): void {
  setTimeout(() => {
    throw error;
  });
}
