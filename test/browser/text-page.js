import { Labels, PerspectiveCamera, Scene, Ui, createRenderer } from 'diptych';
import { blockFont } from '../conformance/block-font.ts';

export const BLOCK = { font: 'Block', size: 10, lineHeight: 1 };

export async function start(backend = 'webgpu') {
  const renderer = await createRenderer({ target: new OffscreenCanvas(32, 32), backends: [backend], samples: 1 });
  const view = [new Scene(), new PerspectiveCamera({ position: [0, 0, 5] })];
  return { renderer, ui: new Ui(renderer), labels: new Labels(renderer), render: () => renderer.render(...view) };
}

export async function addBlockFont() {
  (globalThis.document ?? globalThis).fonts.add(await new FontFace('Block', blockFont()).load());
}

/** How many pixels' worth of white the last frame holds. */
export async function whiteArea(renderer) {
  const { data } = await renderer.readPixels();
  return Math.round(data.reduce((sum, byte, i) => sum + (i % 4 ? 0 : byte / 255), 0));
}

/** Waits until the renderer has drawn this much white, by itself. */
export async function untilWhiteArea(renderer, area) {
  while ((await whiteArea(renderer)) !== area) await new Promise((resolve) => setTimeout(resolve, 20));
  return area;
}

if (!globalThis.document) {
  (async () => {
    const { renderer, ui, render } = await start();
    await addBlockFont();
    ui.text('AA', { ...BLOCK, position: [0, 0] });
    render();
    postMessage(await whiteArea(renderer));
  })();
}
