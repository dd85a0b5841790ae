import { serveDemos } from '../../scripts/build/serve-demos.js';
import { useBrowser } from '../support/browser.js';

const open = useBrowser();
let server;
beforeAll(async () => {
  server = await serveDemos(0);
});
afterAll(() => server.close());

test('the point cloud takes another ramp, and a click reads a place in its survey', async () => {
  const page = await open({ viewport: { width: 360, height: 640 } });
  await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
  await page.goto(`${server.url}/cloud.html?backend=webgl2&points=20000`);
  const view = await page.waitForSelector('.view[aria-busy=false]', { timeout: 0 });
  const picture = () => view.screenshot({ encoding: 'base64' });
  const first = await picture();
  await page.$eval('[value=canopy]', (radio) => radio.click());
  for (let tries = 0; (await picture()) === first; tries++) expect(tries).toBeLessThan(100);

  await view.click();
  const texts = await page.$$eval('.reading dd', (values) => values.map(({ textContent }) => textContent));
  const [points, easting, northing, elevation] = texts.map((text) => parseFloat(text.replaceAll(',', '')));
  expect(points).toBe(20_000);
  // The camera looks at the river, near the middle of the survey.
  expect(Math.hypot(easting - 612_345, northing - 5_187_654, elevation - 1210)).toBeLessThan(150);
});
