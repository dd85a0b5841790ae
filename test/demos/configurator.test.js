import { PNG } from 'pngjs';
import { useDemo } from './visitor.js';

const visit = useDemo('configurator');

const BODY = [0.45, 0.68];
const isCoral = (r, g, b) => r > 170 && g < 120 && b < 100 && b > g / 2;
const isOutline = (r, g, b) => r === 0x2f && g === 0x8c && b === 0xff;

function keepDownloads() {
  HTMLAnchorElement.prototype.click = async function () {
    const reader = new FileReader();
    reader.onload = () => (globalThis.saved = { name: this.download, url: reader.result });
    reader.readAsDataURL(await (await fetch(this.href)).blob());
  };
}

test('the configurator outlines a part, shows each choice, and saves a 4K picture with a clear backdrop', async () => {
  const demo = await visit('webgl2', keepDownloads);
  const first = demo.picture;
  const coral = demo.count(isCoral);
  expect(coral).toBeGreaterThan(500);
  await demo.point(BODY);
  await demo.until(() => demo.count(isOutline) > 50);
  expect(await demo.caption()).toBe('Enamel body');
  await demo.point([0.05, 0.5]);
  await demo.until((picture) => picture.equals(first));

  await demo.slide('Section', 'End');
  await demo.until(() => demo.count(isCoral) < coral / 2);
  await demo.slide('Section', 'Home');
  await demo.until((picture) => picture.equals(first));
  for (const label of ['Occlusion', 'Night', 'Checks', 'Mint', 'Cream', 'Ink']) {
    await demo.press(label);
    await demo.untilChanged();
  }

  await demo.press('Download in 4K');
  const saved = await (await demo.page.waitForFunction(() => globalThis.saved, { timeout: 0 })).jsonValue();
  const { width, height, data } = PNG.sync.read(Buffer.from(saved.url.split(',')[1], 'base64'));
  const alphaAt = (x, y) => data[4 * (y * width + x) + 3];
  expect([saved.name, width, height]).toEqual(['blender-ink.png', 3840, 2160]);
  expect([alphaAt(0, 0), alphaAt(1920, 1500)]).toEqual([0, 255]);
});
