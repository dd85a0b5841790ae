/** The WebGL2 driver: start-up, with a distinct code for each way that it fails. */
import type { BackendFactory, BackendOptions } from '../../src/backend';
import { DiptychError } from '../../src/backend';
import { throwIfAborted } from '../../src/backend/abort';
import { takeContext } from './adapter';
import { createBackend } from './backend';

/** Draws with WebGL2. It needs no extension. */
export const webgl2: BackendFactory = {
  name: 'webgl2',
  async create(options) {
    throwIfAborted(options.signal);
    const gl = takeContext(options);
    while (gl.isContextLost()) {
      if (!options.keepCanvas) throw new DiptychError('device-lost', 'The WebGL2 context arrived lost.');
      await restoredOrAborted(options);
      throwIfAborted(options.signal);
    }
    return createBackend(gl, options);
  },
};

async function restoredOrAborted({ canvas, signal }: BackendOptions): Promise<void> {
  const waiting = new AbortController();
  await new Promise((resolve) => {
    canvas.addEventListener('webglcontextrestored', resolve, { signal: waiting.signal });
    signal.addEventListener('abort', resolve, { signal: waiting.signal });
  });
  waiting.abort();
}
