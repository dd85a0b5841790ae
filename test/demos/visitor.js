import { PNG } from 'pngjs';
import { useBrowser } from '../support/browser.js';
import { useDemoServer } from './server.js';

/** A small view is quick to draw on a software rasteriser, and this window still holds all of a demo's controls. */
const WINDOW = { width: 260, height: 1200 };
const PATIENCE_MS = 60_000;

/** Gives a test file a browser and a demo. Returns `visit`, which opens that paused, so it draws only changes. */
export function useDemo(name) {
  const open = useBrowser();
  const urlOf = useDemoServer(name);
  return async function visit(backend, before) {
    const page = await open({ viewport: WINDOW, before });
    await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
    await page.goto(urlOf(`${name}.html?backend=${backend}`), { timeout: 0 });
    const view = await page.waitForSelector('.view[aria-busy=false]', { timeout: 0 });
    const visitor = new Visitor(page, await view.boundingBox());
    await visitor.until(() => true);
    return visitor;
  };
}

/** Works a demo as a person would, and watches its view. Places are in shares of the view's width and height. */
class Visitor {
  /** The RGBA bytes of the view, as last seen. */
  picture;
  #box;

  constructor(page, box) {
    this.page = page;
    this.#box = box;
  }

  /** Looks until the picture is as wanted. */
  async until(isWanted) {
    // The caption is left out, so that only what the renderer draws counts.
    const clip = { ...this.#box, y: this.#box.y + 50, height: this.#box.height - 50 };
    for (const start = Date.now(); Date.now() - start < PATIENCE_MS; ) {
      const file = await this.page.screenshot({ clip, captureBeyondViewport: false });
      this.picture = PNG.sync.read(Buffer.from(file)).data;
      if (isWanted(this.picture)) return;
    }
    throw new Error(`The view never came to ${isWanted}.`);
  }

  async untilChanged() {
    const before = this.picture;
    await this.until((picture) => !picture.equals(before));
  }

  /** How many pixels of the last picture have a colour. */
  count(isColor) {
    let count = 0;
    for (let at = 0; at < this.picture.length; at += 4) count += isColor(...this.picture.subarray(at, at + 3));
    return count;
  }

  caption() {
    return this.page.$eval('.caption', (element) => element.textContent);
  }

  press(label) {
    return this.page.click(`.controls ::-p-text("${label}")`);
  }

  /** `key` is `Home` or `End`. */
  async slide(label, key) {
    await this.page.focus(`.slider::-p-text("${label}") input`);
    await this.page.keyboard.press(key);
  }

  point([x, y]) {
    return this.page.mouse.move(this.#box.x + x * this.#box.width, this.#box.y + y * this.#box.height);
  }

  async drag(from, to) {
    await this.point(from);
    await this.page.mouse.down();
    await this.point(to);
    await this.page.mouse.up();
  }
}
