import { createHost } from './host.js';

/** Milliseconds from importing an app until the GPU has finished its first frame. */
export async function timeFirstFrame(url, api) {
  const host = createHost(api);
  const start = performance.now();
  await (await import(url)).draw(host);
  await host.finish();
  return performance.now() - start;
}
