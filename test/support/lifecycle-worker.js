/** A renderer in a worker, which answers each order once it is carried out. */
import { countFrames, kept, loseAndRecover, startApp, switchBackAndForth } from './lifecycle-page.js';

const orders = {
  start: async (target) => countFrames(await startApp({ target })),
  switch: () => switchBackAndForth(kept.app),
  async loseAndEdit() {
    kept.app.material.color = '#00ff00';
    kept.app.renderer.stop();
    kept.app.renderer.setSize(96, 96);
    return loseAndRecover(kept.app.renderer);
  },
};

globalThis.onmessage = async ({ data: [order, parameter] }) => postMessage(await orders[order](parameter));
